import { derived } from "../derived.ts";
import type { Change, FileVersion } from "../schema/patch.ts";

export interface Line {
  /** Counts from 1. */
  number: number;
  text: string;
}

export interface LineRange {
  first: number;
  last: number;
}

/** A file's lines without their endings. Only LF ends a line, as in git. */
export const linesOf = derived((file: FileVersion): string[] => file.text?.split(/\r?\n/) ?? []);

function run(file: FileVersion | null, start: number, count: number): Line[] {
  const lines = file ? linesOf(file).slice(start - 1, start - 1 + count) : [];
  return lines.map((text, offset) => ({ number: start + offset, text }));
}

/** The added lines, one array for each unbroken run of them. */
export const addedRuns = derived((change: Change): Line[][] =>
  change.hunks.filter((hunk) => hunk.added > 0).map((hunk) => run(change.head, hunk.headStart, hunk.added)),
);

export const addedLines = derived((change: Change): Line[] => addedRuns(change).flat());

export const removedLines = derived((change: Change): Line[] =>
  change.hunks.flatMap((hunk) => (hunk.removed > 0 ? run(change.base, hunk.baseStart, hunk.removed) : [])),
);

const addedNumbers = derived((change: Change) => new Set(addedLines(change).map((line) => line.number)));

/** Whether any line from `first` to `last`, at head, was added. */
export function overlapsAdded(change: Change, first: number, last = first): boolean {
  const added = addedNumbers(change);
  for (let line = first; line <= last; line++) if (added.has(line)) return true;
  return false;
}

export const countChangedLines = (changes: Change[]): number =>
  changes.flatMap((change) => change.hunks).reduce((sum, hunk) => sum + hunk.added + hunk.removed, 0);

/** A change's path, and its old one when it was renamed. */
export const pathsOf = (change: Change): string[] =>
  change.base && change.base.path !== change.path ? [change.path, change.base.path] : [change.path];

/** Turns offsets into lines counted from 0. It is quick when asked in rising order. */
export function lineCounter(text: string): (offset: number) => number {
  let line = 0;
  let start = 0;
  let end = text.indexOf("\n");
  return (offset) => {
    if (offset < start) [line, start, end] = [0, 0, text.indexOf("\n")];
    while (end !== -1 && end < offset) [line, start, end] = [line + 1, end + 1, text.indexOf("\n", end + 1)];
    return line;
  };
}
