import type { Check } from "../schema/checks.ts";
import type { CheckSummary } from "../schema/decision.ts";
import type { Submission } from "../schema/submission.ts";
import { newDiagnostics } from "./new-diagnostics.ts";

function resultOf(submission: Submission, check: Check): CheckSummary["result"] {
  const { head, base } = check;
  if (head.trouble) return "not-run";
  if (newDiagnostics(submission).some((each) => each.check === check && !each.isWarning)) return "new-errors";
  // The floor's tools also fail for what Assay does not ask of them.
  const isClean = check.origin === "assay" ? head.diagnostics.length === 0 : head.exitCode === 0;
  if (isClean) return "passed";
  return base?.trouble ? "not-run" : "old-errors";
}

export const summariseChecks = (submission: Submission): CheckSummary[] =>
  (submission.evidence?.checks ?? []).map((check) => {
    const { name, root, kind, origin } = check;
    return { name, root, kind, origin, result: resultOf(submission, check) };
  });
