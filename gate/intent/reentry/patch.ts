import { derived } from "../../derived.ts";
import { belongsToTests } from "../../facts/roles.ts";
import { pathsOf } from "../../patch/lines.ts";
import type { Fingerprint } from "../../schema/intent.ts";
import type { Submission } from "../../schema/submission.ts";
import { markOf } from "./hash.ts";
import { allMarksOf, marksOf, preferring, sortedIds } from "./marks.ts";
import { isDistinctive, liesMostlyIn } from "./overlap.ts";

export const PATCH_SAMPLE = 96;

/** What a patch is about: its code before its tests and comments, and what it adds unless it mostly removes. */
export const mainMarksOf = derived((submission: Submission): string[] => {
  const product = preferring(marksOf(submission), (mark) => !belongsToTests(mark));
  const code = preferring(product, (mark) => mark.stream === "code");
  const gained = code.filter((mark) => mark.side === "head");
  return sortedIds(preferring(gained.length * 5 >= code.length ? gained : code, (mark) => mark.inside));
});

export const filesOf = derived((submission: Submission) => new Set(submission.changes.flatMap(pathsOf).map(markOf)));

/** Whether earlier marks are back. A few count only in a file that they were in, unless `files` is null. */
export const marksReturn = (marks: string[], files: string[] | null, submission: Submission): boolean =>
  liesMostlyIn(marks, allMarksOf(submission)) &&
  (isDistinctive(marks) || files === null || files.some((file) => filesOf(submission).has(file)));

/** Whether an earlier patch is back: whole, perhaps among other things, or one piece on its own. */
export function patchReturns({ patch, files = [] }: Fingerprint, submission: Submission): boolean {
  // A full sample says nothing of marks above its last.
  const ceiling = patch[PATCH_SAMPLE - 1];
  const piece = mainMarksOf(submission).filter((mark) => !ceiling || mark <= ceiling);
  return marksReturn(patch, files, submission) || (isDistinctive(piece) && liesMostlyIn(piece, new Set(patch)));
}
