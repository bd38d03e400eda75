import { mayBeTheSandbox } from "../../facts/outcomes/blame.ts";
import { outcomesThatAre } from "../../facts/outcomes/outcomes.ts";
import type { Rule } from "../../rule.ts";
import { because, spanOf, titlesOf } from "./wording.ts";

export const regression: Rule = {
  id: "tests/regression",
  effect: "reject",
  summary: "A test that passes on base fails with the patch.",
  detail:
    "The test passed every run on base and failed every run at head, or its file no longer imports or compiles. " +
    "One that is unsteady on either side is judged by `tests/flaky-new`.",
  settle: "Change the code so that the test passes again.",
  needsRuns: true,
  *check(submission) {
    const regressed = outcomesThatAre(submission, "regressed").filter((test) => !mayBeTheSandbox(test));
    for (const test of regressed.filter(({ head }) => head.status === "failed"))
      yield {
        message: `"${test.title}" passes on base and fails at head${because(test.head.message)}`,
        ...spanOf(test),
      };

    const unloadable = regressed.filter(({ head }) => head.status === "broken");
    for (const [error, tests] of Map.groupBy(unloadable, ({ head }) => head.message))
      yield {
        message: `Tests that pass on base no longer import or compile (${titlesOf(tests)})${because(error)}`,
        ...(tests[0] && spanOf(tests[0])),
      };
  },
};
