import type { Rule } from "../../rule.ts";
import { outcomesThatAre } from "../outcomes.ts";
import { because, spanOf } from "./wording.ts";

export const flakyNewTest: Rule = {
  id: "tests/flaky-new",
  effect: "escalate",
  summary: "A new or rewritten test passes only some of its runs.",
  detail: "Changed test files are run several times at head, and a new or rewritten test is judged on its worst run.",
  settle: "Make the test give the same result every time: seed its randomness, and fix its clock and its order.",
  needsRuns: true,
  *check(submission) {
    for (const test of outcomesThatAre(submission, "new-flaky")) {
      const { failures, runs, message } = test.head;
      yield {
        message: `"${test.title}" failed ${failures} of ${runs} runs at head${because(message)}`,
        ...spanOf(test),
      };
    }
  },
};
