import type { Rule } from "../../rule.ts";
import { proseHits } from "../hits.ts";

export const failingTests: Rule = {
  id: "claims/failing-tests",
  effect: "escalate",
  needsRuns: true,
  summary: "The description says that the tests pass, and the run disagrees",
  detail:
    "A test fails at head, whoever broke it, or the description counts more passing tests than the suite has. A plan, an unticked box, a stated exception and a claim about some of the tests do not count.",
  settle: "Make the tests pass, or say in the description which ones fail.",
  check: (submission) => proseHits(submission, "tests-pass"),
};
