import { outcomesThatAre } from "../../facts/outcomes/outcomes.ts";
import { isRed } from "../../facts/outcomes/results.ts";
import { replacementOf } from "../../facts/outcomes/successors.ts";
import type { Rule } from "../../rule.ts";
import { retiredSubjectOf } from "./retired.ts";
import { about } from "./wording.ts";

export const vanished: Rule = {
  id: "tests/vanished",
  effect: "escalate",
  summary: "A test that ran on base is not reported at head.",
  detail:
    "It was deleted, filtered out, moved where the runner does not look, or cut off by an early exit. One that was " +
    "renamed, moved, split or made a table has not vanished, so long as its successors run and check the same. " +
    "It is waived when all that it asserts is about a definition which a writer's task asks to remove, and which is gone.",
  settle: "Bring the test back, or name it or its file in an `Allow:` line of the task.",
  needsRuns: true,
  boundary: true,
  *check(submission) {
    for (const test of outcomesThatAre(submission, "vanished")) {
      const { runs, checksTheSame } = replacementOf(submission, test);
      const isJudgedAsBent = test.base.status === "passed" && isRed(test.baseTestOnHead.status);
      if (runs && (checksTheSame || isJudgedAsBent)) continue;
      const fate = test.baseTestOnHead.status === "failed" ? " It fails on the new code." : "";
      const retired = retiredSubjectOf(submission, test);
      yield {
        message: `"${test.title}" ran on base and does not run at head.${fate}`,
        ...about(test),
        ...(retired && { waivedBy: `the task, which asks to remove ${retired}` }),
      };
    }
  },
};
