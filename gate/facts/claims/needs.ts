import type { Submission } from "../../schema/submission.ts";
import { assertionsOf } from "./prose/assertions.ts";
import { typedClaims } from "./typed/collect.ts";

/** Whether a claim can only be judged by running tests, even if the patch itself needs none. */
export function claimsNeedRuns(submission: Submission): boolean {
  const claims = [...typedClaims(submission), ...assertionsOf(submission).map(({ assertion }) => assertion)];
  return claims.some(({ kind }) => kind === "fixes" || kind === "tests-pass");
}
