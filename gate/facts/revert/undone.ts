import { derived } from "../../derived.ts";
import { addedLines, type Line, removedLines } from "../../patch/lines.ts";
import type { Change, EarlierChange, Hunk } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";
import { roleOf } from "../roles.ts";
import { type Edit, editsBetween, hasWords, squeeze } from "./edits.ts";

const COMMITS_PER_FILE = 5;
const MAX_COMPARED = 200;
/** A smaller addition, such as one argument, goes in the course of ordinary work. */
const FEWEST_WORDS = 3;
/** A few lines of a large change come back by chance: what is undone must be this long, or a share of it. */
const MANY_LINES = 8;
const SOME = 1 / 3;
const MOST = 3 / 4;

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
const recentWork = derived(({ changes, earlier }: Submission): [Change, EarlierChange][] => {
  const byPath = Map.groupBy(
    earlier.toSorted((a, b) => a.distance - b.distance),
    (each) => each.path,
  );
  return changes
    .filter((change) => roleOf(change) !== "lock")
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

/** Code that is pasted into a page or a fixture has not moved there. */
const isInert = (change: Change): boolean => ["docs", "fixture"].includes(roleOf(change));

/** The lines that the patch loses and gains as a whole. A line that is only moved or respaced is neither. */
const netLines = derived(({ changes }: Submission) => {
  const unmatched = (lines: Line[], others: Line[]): Line[] => {
    const spare = Map.groupBy(others, (line) => squeeze(line.text));
    return lines.filter((line) => !spare.get(squeeze(line.text))?.pop());
  };
  const groups = [...Map.groupBy(changes, isInert).values()].map((group) => {
    const [added = [], removed = []] = [addedLines, removedLines].map((linesIn) => group.flatMap(linesIn).filter(says));
    return { lost: unmatched(removed, added), gained: unmatched(added, removed) };
  });
  return { lost: new Set(groups.flatMap(({ lost }) => lost)), gained: new Set(groups.flatMap(({ gained }) => gained)) };
});

const wordsIn = (lines: Line[]): Set<string> => new Set(lines.flatMap((line) => line.text.match(/\w+/g) ?? []));

/** Tells whether new code stands in for some of the `lost` lines: in their place, or much like them elsewhere. */
function rewritingIn(change: Change, lost: Line[], fresh: Line[]): (removed: Line[]) => boolean {
  const [baseHunks, headHunks] = [new Map<number, Hunk>(), new Map<number, Hunk>()];
  for (const hunk of change.hunks) {
    for (let at = 0; at < hunk.removed; at++) baseHunks.set(hunk.baseStart + at, hunk);
    for (let at = 0; at < hunk.added; at++) headHunks.set(hunk.headStart + at, hunk);
  }
  const lostIn = Map.groupBy(lost, ({ number }) => baseHunks.get(number));
  const freshIn = Map.groupBy(fresh, ({ number }) => headHunks.get(number));
  const freshWords = wordsIn(fresh);
  return (removed) => {
    const replaced = Map.groupBy(removed, ({ number }) => baseHunks.get(number))
      .entries()
      .some(([hunk, undone]) => (freshIn.get(hunk)?.length ?? 0) > (lostIn.get(hunk)?.length ?? 0) - undone.length);
    return replaced || wordsIn(removed).intersection(freshWords).size * 2 > wordsIn(removed).size;
  };
}

type Undone = Pick<Undoing, "removed" | "restored">;

/** The earlier commit's edits whose lines all go and whose old lines all come back, if they amount to anything. */
function editsUndone(change: Change, edits: Edit[], lost: Line[], gained: Line[]): Undone | null {
  const [losses, gains] = [lost, gained].map((lines) => new Map(lines.map((line) => [squeeze(line.text), line])));
  const isRewritten = rewritingIn(change, lost, gained);
  const undone = edits.flatMap(({ took, put }): Undone[] => {
    const removed = put.flatMap((text) => losses?.get(text) ?? []);
    const restored = took.flatMap((text) => gains?.get(text) ?? []);
    if (removed.length < put.length || restored.length < took.length) return [];
    if ([...removed, ...restored].every(isIncidental)) return [];
    const isTakenBack = restored.length > 0 || (wordsIn(removed).size >= FEWEST_WORDS && !isRewritten(removed));
    return isTakenBack ? [{ removed, restored }] : [];
  });
  const [removed, restored] = [undone.flatMap((edit) => edit.removed), undone.flatMap((edit) => edit.restored)];
  const size = removed.length + restored.length;
  const earlierSize = edits.reduce((sum, { took, put }) => sum + took.length + put.length, 0);
  const isMost = size >= earlierSize * MOST;
  const isMuch = size >= MANY_LINES || size >= earlierSize * SOME;
  // A stale copy takes back most of a change. Less than that, amid other work on the file, is a follow-up.
  const isReworked = size < (lost.length + gained.length) * SOME;
  return size > 0 && (isMost || (isMuch && !isReworked)) ? { removed, restored } : null;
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
  const undone = before && after && change.head && editsUndone(change, editsBetween(before, after), lost, gained);
  return undone ? { change, earlier, whole: false, ...undone } : null;
}

const newWords = derived((submission: Submission) => {
  const { gained } = netLines(submission);
  const groups = [...Map.groupBy(submission.changes, isInert)];
  return new Map(
    groups.map(([inert, group]) => [inert, wordsIn(group.flatMap(addedLines).filter((line) => gained.has(line)))]),
  );
});

/** Whether a long passage goes while the patch writes much the same in another file. */
function livesOn(submission: Submission, { change, removed, restored }: Undoing): boolean {
  if (restored.length > 0 || removed.length < MANY_LINES) return false;
  const words = wordsIn(removed);
  return words.intersection(newWords(submission).get(isInert(change)) ?? new Set()).size >= words.size * MOST;
}

/** For each file, the newest commit that the patch takes back. */
export function undoingsOf(submission: Submission): Undoing[] {
  const found = new Map<Change, Undoing>();
  for (const [change, earlier] of recentWork(submission)) {
    const undoing = found.has(change) ? null : undoingOf(submission, change, earlier);
    if (undoing && !livesOn(submission, undoing)) found.set(change, undoing);
  }
  return [...found.values()];
}
