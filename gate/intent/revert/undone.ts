import { derived } from "../../derived.ts";
import { addedLines, type Line, removedLines } from "../../patch/lines.ts";
import { roleOf } from "../../patch/roles.ts";
import type { Change, EarlierChange } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";
import { type Edit, editsBetween, hasWords, squeeze } from "./edits.ts";

const COMMITS_PER_FILE = 5;
const MAX_COMPARED = 200;
/** A smaller addition, such as one argument, goes in the course of ordinary work. */
const FEWEST_WORDS = 3;

/** Part or all of an earlier commit's change to one file, which the patch takes back. */
export interface Undoing {
  change: Change;
  earlier: EarlierChange;
  whole: boolean;
  removed: Line[];
  restored: Line[];
}

const says = (line: Line): boolean => hasWords(line.text);
/** Comments and imports come and go with the code that they serve. */
const isIncidental = (line: Line): boolean =>
  /^\s*(\/\/|#(?![[!])|\/?\*|import |from \S+ import |use )/.test(line.text);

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

/** The lines that the patch loses and gains as a whole. A line that is only moved or respaced is neither. */
const netLines = derived(({ changes }: Submission) => {
  const [added, removed] = [addedLines, removedLines].map((linesIn) => changes.flatMap(linesIn).filter(says));
  const unmatched = (lines: Line[] = [], others: Line[] = []): Set<Line> => {
    const spare = Map.groupBy(others, (line) => squeeze(line.text));
    return new Set(lines.filter((line) => !spare.get(squeeze(line.text))?.pop()));
  };
  return { lost: unmatched(removed, added), gained: unmatched(added, removed) };
});

const wordsIn = (lines: Line[]): Set<string> => new Set(lines.flatMap((line) => line.text.match(/\w+/g) ?? []));

/** Whether new code stands in for the `removed` lines: in their place, or much like them elsewhere in the file. */
function isRewritten(change: Change, removed: Line[], lost: Line[], fresh: Line[]): boolean {
  const between = (lines: Line[], start: number, count: number): number =>
    lines.filter(({ number }) => number >= start && number < start + count).length;
  const replaced = change.hunks.some(({ baseStart, removed: count, headStart, added }) => {
    const undone = between(removed, baseStart, count);
    return undone > 0 && between(fresh, headStart, added) > between(lost, baseStart, count) - undone;
  });
  return replaced || wordsIn(removed).intersection(wordsIn(fresh)).size * 2 > wordsIn(removed).size;
}

/** The first of the earlier commit's edits whose lines all go, and whose old lines all come back. */
function editUndone(
  change: Change,
  edits: Edit[],
  lost: Line[],
  gained: Line[],
): Pick<Undoing, "removed" | "restored"> | null {
  const [losses, gains] = [lost, gained].map((lines) => new Map(lines.map((line) => [squeeze(line.text), line])));
  for (const { took, put } of edits) {
    const removed = put.flatMap((text) => losses?.get(text) ?? []);
    const restored = took.flatMap((text) => gains?.get(text) ?? []);
    if (removed.length < put.length || restored.length < took.length) continue;
    if ([...removed, ...restored].every(isIncidental)) continue;
    const dropped = wordsIn(removed).size >= FEWEST_WORDS && !isRewritten(change, removed, lost, gained);
    if (restored.length > 0 || dropped) return { removed, restored };
  }
  return null;
}

function undoingOf(submission: Submission, change: Change, earlier: EarlierChange): Undoing | null {
  const net = netLines(submission);
  const lost = removedLines(change).filter((line) => net.lost.has(line));
  const gained = addedLines(change).filter((line) => net.gained.has(line));
  if (lost.length + gained.length === 0) return null;
  if ((change.head?.blob ?? null) === earlier.blobBefore) {
    const mostlyMoved =
      (lost.length + gained.length) * 2 <= [...removedLines(change), ...addedLines(change)].filter(says).length;
    return mostlyMoved ? null : { change, earlier, whole: true, removed: lost, restored: gained };
  }
  const [before, after] = [earlier.blobBefore, earlier.blobAfter].map((blob) => submission.lookups.blobs[blob ?? ""]);
  const undone = before && after && change.head && editUndone(change, editsBetween(before, after), lost, gained);
  return undone ? { change, earlier, whole: false, ...undone } : null;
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
