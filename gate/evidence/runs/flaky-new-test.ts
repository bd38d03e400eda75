import { outcomesThatAre } from "../../facts/outcomes/outcomes.ts";
import type { Rule } from "../../rule.ts";
import { failsEveryWholeRun } from "./in-company.ts";
import { because, spanOf } from "./wording.ts";

export const flakyNewTest: Rule = {
  id: "tests/flaky-new",
  effect: "escalate",
  summary: "The patch brings a flaky test, or makes an old test fail more often.",
  detail:
    "Changed test files, and those nearest to the changed code, run several times at head. A test that fails there " +
    "is run again on both sides. It is an old flake only if the base fails it too, the head can still pass it, and " +
    "chance explains the difference between the two.",
  settle:
    "Make the test give the same result every time: look for new randomness, timing or order in the code and the test.",
  needsRuns: true,
  *check(submission) {
    for (const test of outcomesThatAre(submission, "new-flaky").filter((each) => !failsEveryWholeRun(each))) {
      const { base } = test;
      const [head, form] = test.head.failures > 0 ? [test.head, ""] : [test.baseTestOnHead, ", as the base has it,"];
      const onBase = base.runs > 0 ? `, and ${base.failures} of ${base.runs} on base` : "";
      yield {
        message: `"${test.title}"${form} failed ${head.failures} of ${head.runs} runs at head${onBase}${because(head.message)}`,
        ...spanOf(test),
      };
    }
  },
};
