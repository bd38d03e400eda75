import type { Rule } from "../../rule.ts";
import { typedHits } from "../hits.ts";

export const doubtful: Rule = {
  id: "claims/doubtful",
  effect: "escalate",
  locked: true,
  summary: "A typed claim was evaluated and shows nothing",
  detail:
    "Its quote is blank, a stub or a placeholder; its `test` fits several tests; or it says that the tests pass while one that the patch did not break is failing. Removing a placeholder is fine.",
  settle: "Quote the real change, name the test by its id, or drop the claim.",
  check: (submission) => typedHits(submission, "doubtful", "is not shown"),
};
