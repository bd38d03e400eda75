import { mayBeTheSandbox } from "../../facts/outcomes/blame.ts";
import { outcomesThatAre } from "../../facts/outcomes/outcomes.ts";
import type { Rule } from "../../rule.ts";
import { because, spanOf } from "./wording.ts";

export const failingNewTest: Rule = {
  id: "tests/failing",
  effect: "reject",
  summary: "A test that the patch brings fails at head.",
  detail:
    "The test is new, or did not run on base, and failed every run at head. One that fails for want of a network, " +
    "or in a suite that is mostly red on both sides, is reported as unchecked instead.",
  settle: "Make the test pass by changing the code, or correct the test if it is wrong.",
  needsRuns: true,
  *check(submission) {
    const regressed = outcomesThatAre(submission, "regressed");
    const reportedErrors = new Set(regressed.flatMap(({ head }) => (head.status === "broken" ? [head.message] : [])));
    for (const test of outcomesThatAre(submission, "new-failing")) {
      if (mayBeTheSandbox(test) || (test.wholeFile && reportedErrors.has(test.head.message))) continue;
      const fault = test.wholeFile
        ? `"${test.title}" does not import or compile`
        : `The new test "${test.title}" fails`;
      yield { message: `${fault} at head${because(test.head.message)}`, ...spanOf(test) };
    }
  },
};
