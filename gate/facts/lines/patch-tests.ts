import { derived } from "../../derived.ts";
import type { Submission } from "../../schema/submission.ts";
import { outcomesOf, type TestOutcome } from "../outcomes/outcomes.ts";

/** The tests that the patch wrote or edited, and that pass at head. */
export const broughtTests = derived((submission: Submission): TestOutcome[] =>
  outcomesOf(submission).filter(({ written, head }) => written !== "kept" && head.status === "passed"),
);

/** Every test that passes at head passes on the base's code too, so none needs any part of the patch. */
export const noTestNeedsThePatch = derived((submission: Submission): boolean =>
  outcomesOf(submission).every(({ head, onBaseCode }) => head.status !== "passed" || onBaseCode.status === "passed"),
);
