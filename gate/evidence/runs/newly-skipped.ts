import { outcomesThatAre } from "../../facts/outcomes/outcomes.ts";
import type { Rule } from "../../rule.ts";
import { about } from "./wording.ts";

export const newlySkipped: Rule = {
  id: "tests/newly-skipped",
  effect: "escalate",
  summary: "A test that ran on base is skipped at head.",
  detail:
    "However it is skipped: by a condition that holds here, a setting, a hook or an expected failure. " +
    "A new test that is skipped on some platforms, and a test that the base skips too, do not count.",
  settle: "Let the test run again, or name it in an `Allow:` line of the task.",
  needsRuns: true,
  *check(submission) {
    for (const test of outcomesThatAre(submission, "newly-skipped"))
      yield { message: `"${test.title}" ran on base and is skipped at head.`, ...about(test) };
  },
};
