import { derived } from "../derived.ts";
import type { LineRange } from "../patch/lines.ts";
import type { Change, FileVersion } from "../schema/patch.ts";
import { isSetAside, roleOf } from "./roles.ts";

/** One version of a changed file, as a scanner reads it. */
export interface Side {
  file: FileVersion;
  /** The file at the base: the only version that the author does not control. */
  old: FileVersion | null;
  /** The lines that the other side lacks, in order. Where only the other side has lines, `last` is `first - 1`. */
  edits: LineRange[];
}

function useOf(file: FileVersion): string {
  const role = roleOf(file);
  if (role === "test" || role === "test-support") return "tests";
  return role === "other" ? "source" : role;
}

/** Whether text keeps its use when it moves from one file to the other. */
export function keepsItsUse(from: FileVersion, to: FileVersion): boolean {
  if (useOf(from) !== useOf(to)) return false;
  return !["source", "config"].includes(useOf(to)) || !isSetAside(from.path) || isSetAside(to.path);
}

/** The file with the words of a binary or UTF-16 one in place of its text. */
export const legibleOf = derived(
  (file: FileVersion): FileVersion => (file.legible === undefined ? file : { ...file, text: file.legible }),
);

/** Hunks cannot be relied on for a binary file, or for one whose new name gives it another use. */
const differsThroughout = ({ base, head }: Change): boolean =>
  base?.path !== head?.path || base?.kind !== head?.kind || !!(base?.legible ?? head?.legible);

export const sidesOf = derived((change: Change): { base: Side | null; head: Side | null } => {
  const old = change.base && legibleOf(change.base);
  const side = (version: FileVersion | null, stretches: [start: number, count: number][]): Side | null => {
    const file = version && legibleOf(version);
    if (!file?.text) return null;
    const edits = differsThroughout(change)
      ? [{ first: 1, last: Number.POSITIVE_INFINITY }]
      : stretches.map(([start, count]) => ({ first: start, last: start + count - 1 }));
    return { file, old, edits };
  };
  return {
    base: side(
      change.base,
      change.hunks.map((hunk) => [hunk.baseStart, hunk.removed]),
    ),
    head: side(
      change.head,
      change.hunks.map((hunk) => [hunk.headStart, hunk.added]),
    ),
  };
});

/** Whether the patch edits these lines, or right beside them. */
export function touches({ edits }: Side, first: number, last = first): boolean {
  let [low, high] = [0, edits.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((edits[middle] as LineRange).last + 1 < first) low = middle + 1;
    else high = middle;
  }
  return (edits[low]?.first ?? Number.POSITIVE_INFINITY) - 1 <= last;
}
