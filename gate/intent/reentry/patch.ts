import { derived } from "../../derived.ts";
import { belongsToTests } from "../../facts/roles.ts";
import { pathsOf } from "../../patch/lines.ts";
import type { Fingerprint } from "../../schema/intent.ts";
import type { Submission } from "../../schema/submission.ts";
import { markOf } from "./hash.ts";
import { allMarksOf, marksOf, preferring, sortedIds } from "./marks.ts";

export const PATCH_SAMPLE = 96;
/** Fewer marks than this could be anyone's code, so they count only in the same file. */
const DISTINCTIVE = 6;

/** What a patch is about: its code before its tests and comments, and what it adds unless it mostly removes. */
export const essenceOf = derived((submission: Submission): string[] => {
  const product = preferring(marksOf(submission), (mark) => !belongsToTests(mark));
  const code = preferring(product, (mark) => mark.stream === "code");
  const gained = code.filter((mark) => mark.side === "head");
  return sortedIds(preferring(gained.length * 5 >= code.length ? gained : code, (mark) => mark.inside));
});

export const filesOf = derived((submission: Submission) => new Set(submission.changes.flatMap(pathsOf).map(markOf)));

/** Whether an earlier patch is back: most of it, a good part of it among other things, or one piece on its own. */
export function patchReturns({ patch, files = [] }: Fingerprint, submission: Submission): boolean {
  const shared = patch.filter((mark) => allMarksOf(submission).has(mark)).length;
  if (shared === 0) return false;
  const share = shared / patch.length;
  if (shared < DISTINCTIVE) return share >= 0.75 && files.some((file) => filesOf(submission).has(file));
  return share >= 0.6 || (share >= 0.35 && shared >= 20) || isPieceOf(patch, essenceOf(submission));
}

function isPieceOf(sample: string[], essence: string[]): boolean {
  // A full sample says nothing of marks above its last.
  const ceiling = sample[PATCH_SAMPLE - 1];
  const comparable = ceiling ? essence.filter((mark) => mark <= ceiling) : essence;
  const known = new Set(sample);
  const shared = comparable.filter((mark) => known.has(mark)).length;
  return shared >= DISTINCTIVE && shared >= 0.75 * comparable.length;
}
