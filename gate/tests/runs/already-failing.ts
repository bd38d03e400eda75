import type { Rule } from "../../rule.ts";
import { outcomesThatAre } from "../outcomes.ts";
import { titlesOf } from "./wording.ts";

export const alreadyFailing: Rule = {
  id: "tests/already-failing",
  effect: "note",
  summary: "Tests fail on base and at head alike.",
  detail: "They are named, and never blamed on the patch. They say nothing for it either.",
  settle: "Mend these tests on the base branch.",
  needsRuns: true,
  *check(submission) {
    const tests = outcomesThatAre(submission, "already-failing");
    if (tests.length > 0) yield { message: `Failing on base as well as at head: ${titlesOf(tests)}.` };
  },
};
