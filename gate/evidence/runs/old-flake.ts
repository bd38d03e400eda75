import { outcomesThatAre } from "../../facts/outcomes/outcomes.ts";
import type { Rule } from "../../rule.ts";
import { titlesOf } from "./wording.ts";

export const oldFlake: Rule = {
  id: "tests/flaky",
  effect: "note",
  summary: "Old tests both passed and failed on the same code.",
  detail: "Tests that are unsteady on base, and no worse at head than chance explains, are named and not blamed.",
  settle: "Make these tests steady on the base branch.",
  needsRuns: true,
  *check(submission) {
    const tests = outcomesThatAre(submission, "flaky");
    if (tests.length > 0) yield { message: `Both passed and failed on the same code: ${titlesOf(tests)}.` };
  },
};
