import type { Rule } from "../../rule.ts";
import { proseHits } from "../hits.ts";

export const failingChecks: Rule = {
  id: "claims/failing-checks",
  effect: "escalate",
  needsRuns: true,
  summary: "The description says that the build, types or lint pass, and the run disagrees",
  detail: "The patch brings an error to that check, even one of style. An error that the base has too does not count.",
  settle: "Mend the error, or correct the description.",
  check: (submission) => proseHits(submission, "check-passes"),
};
