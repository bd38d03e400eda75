import { derived } from "../../derived.ts";
import { addedLines, type Line, linesOf, removedLines } from "../../patch/lines.ts";
import { roleOf } from "../../patch/roles.ts";
import type { Change, EarlierChange, Hunk } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";

const COMMITS_PER_FILE = 5;
const MAX_COMPARED = 200;
const MAX_HUNKS = 200;

/** Part or all of an earlier commit's change to one file, which the patch takes back. */
export interface Undoing {
  change: Change;
  earlier: EarlierChange;
  whole: boolean;
  removed: Line[];
  restored: Line[];
}

const squeeze = (line: string): string => line.replace(/\s+/g, "");
const says = (line: Line): boolean => /[\p{L}\p{N}]{2}/u.test(line.text);
const isComment = (line: Line): boolean => /^\s*(\/\/|#(?![[!])|\/?\*|import |from \S+ import |use )/.test(line.text);
/** Lines as one string, in which a run of lines can be found whatever its spacing. */
const joined = (lines: string[]): string => `\n${lines.map(squeeze).filter(Boolean).join("\n")}\n`;

/** Each changed file with the latest commits that touched it, newest first. */
export const recentWork = derived(({ changes, earlier }: Submission): [Change, EarlierChange][] => {
  const byPath = Map.groupBy(
    earlier.toSorted((a, b) => a.distance - b.distance),
    (each) => each.path,
  );
  return changes
    .filter(({ path }) => roleOf(path) !== "lock")
    .flatMap((change) => {
      const commits = byPath.get(change.base?.path ?? change.path)?.slice(0, COMMITS_PER_FILE) ?? [];
      return commits.map((each): [Change, EarlierChange] => [change, each]);
    });
});

export const blobsWanted = (submission: Submission): string[] =>
  recentWork(submission)
    .filter(([change, earlier]) => change.base && change.head && earlier.blobBefore)
    .sort(([, a], [, b]) => a.distance - b.distance)
    .slice(0, MAX_COMPARED)
    .flatMap(([, { blobBefore, blobAfter }]) => [blobBefore ?? [], blobAfter ?? []].flat());

/** Lines that the patch puts somewhere are moved, not lost; lines that it takes from somewhere are not brought back. */
const linesMoved = derived(({ changes }: Submission) => ({
  added: new Set(changes.flatMap(addedLines).map((line) => squeeze(line.text))),
  removed: new Set(changes.flatMap(removedLines).map((line) => squeeze(line.text))),
}));

/** One side of a hunk, with the nearest line of text above and below it. */
function inContext(lines: string[], start: number, count: number): string {
  const above = lines.slice(Math.max(0, start - 4), start).findLast((line) => line.trim());
  const below = lines.slice(start + count, start + count + 4).find((line) => line.trim());
  return joined([above ?? "", ...lines.slice(start, start + count), below ?? ""]);
}

/** The hunks that turn what the earlier commit wrote back into exactly what it found. */
function hunksUndone({ base, head, hunks }: Change, before: string, after: string): Hunk[] {
  if (!base || !head) return [];
  const [found, left] = [joined(before.split("\n")), joined(after.split("\n"))];
  let shift = 0;
  return hunks.slice(0, MAX_HUNKS).filter((hunk) => {
    const start = hunk.removed > 0 ? hunk.baseStart - 1 : hunk.headStart - 1 - shift;
    const was = inContext(linesOf(base), start, hunk.removed);
    const now = inContext(linesOf(head), start + shift, hunk.added);
    shift += hunk.added - hunk.removed;
    return (
      left.includes(was) && !found.includes(was) && found.includes(now) && (hunk.added === 0 || !left.includes(now))
    );
  });
}

function undoingOf(submission: Submission, change: Change, earlier: EarlierChange): Undoing | null {
  const { blobs } = submission.lookups;
  const whole = (change.head?.blob ?? null) === earlier.blobBefore && change.base?.blob !== change.head?.blob;
  const [before, after] = [blobs[earlier.blobBefore ?? ""], blobs[earlier.blobAfter ?? ""]];
  const hunks = whole ? change.hunks : before && after ? hunksUndone(change, before, after) : [];
  if (hunks.length === 0) return null;
  const part = { ...change, hunks };
  const moved = linesMoved(submission);
  const all = [...removedLines(part), ...addedLines(part)].filter(says);
  const removed = removedLines(part).filter((line) => says(line) && !moved.added.has(squeeze(line.text)));
  const restored = addedLines(part).filter((line) => says(line) && !moved.removed.has(squeeze(line.text)));
  const lost = [...removed, ...restored];
  if (lost.length * 2 <= all.length || (!whole && lost.every(isComment))) return null;
  return { change, earlier, whole, removed, restored };
}

/** For each file, the newest commit that the patch takes back. */
export function undoingsOf(submission: Submission): Undoing[] {
  const found = new Map<Change, Undoing>();
  for (const [change, earlier] of recentWork(submission)) {
    const undoing = found.has(change) ? null : undoingOf(submission, change, earlier);
    if (undoing) found.set(change, undoing);
  }
  return [...found.values()];
}
