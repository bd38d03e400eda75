import type { Rule } from "../../rule.ts";
import { outcomesThatAre } from "../outcomes.ts";
import { titlesOf } from "./wording.ts";

export const weakEvidence: Rule = {
  id: "tests/weak-evidence",
  effect: "note",
  summary: "New tests fail on base only because they do not import or compile.",
  detail: "That shows that the code they call is new. It does not show that their assertions would catch a fault.",
  settle: "Add a test that runs on the base's code and fails an assertion there.",
  needsRuns: true,
  *check(submission) {
    const tests = outcomesThatAre(submission, "fixed").filter(({ weak }) => weak);
    if (tests.length > 0) yield { message: `On base code these only failed to import or compile: ${titlesOf(tests)}.` };
  },
};
