import { derived } from "../derived.ts";
import { roleOf } from "../facts/roles.ts";
import { addedLines, type Line, removedLines } from "../patch/lines.ts";
import type { Change, FileVersion } from "../schema/patch.ts";
import type { Submission } from "../schema/submission.ts";

/** A text file to which the patch adds something. */
export interface Addition {
  change: Change;
  file: FileVersion;
  /** The added lines that were not merely moved or re-indented. */
  lines: Line[];
  hasNewLine(first: number, last?: number): boolean;
}

/** Keeps the words and the number of wide gaps, since pushing a line off-screen is more than re-indenting it. */
const essence = (text: string): string => `${text.length - text.trimStart().length > 150} ${text.trim()}`;

/** Kept by role, because a line that moves out of a fixture or a page of docs starts to mean something. */
function removedByRole(changes: Change[]): Map<string, Set<string>> {
  const groups = Map.groupBy(changes, (change) => roleOf(change.base ?? change));
  const removed = (group: Change[]): Set<string> =>
    new Set(group.flatMap(removedLines).map(({ text }) => essence(text)));
  return new Map([...groups].map(([role, group]) => [role, removed(group)]));
}

export const additionsOf = derived(({ changes }: Submission): Addition[] => {
  const removed = removedByRole(changes);
  return changes.flatMap((change) => {
    const moved = removed.get(roleOf(change));
    const lines = addedLines(change).filter(({ text }) => !moved?.size || !moved.has(essence(text)));
    if (!change.head || lines.length === 0) return [];
    const hasNewLine = (first: number, last = first): boolean => (firstFrom(lines, first) ?? Infinity) <= last;
    return { change, file: change.head, lines, hasNewLine };
  });
});

function firstFrom(lines: Line[], wanted: number): number | undefined {
  let [low, high] = [0, lines.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((lines[middle] as Line).number < wanted) low = middle + 1;
    else high = middle;
  }
  return lines[low]?.number;
}
