import type { Declaration } from "../../facts/outcomes/declarations.ts";
import { outcomesThatAre, type TestOutcome } from "../../facts/outcomes/outcomes.ts";
import { replacementOf } from "../../facts/outcomes/successors.ts";
import { offeredAsFix, offeredAsUpkeep } from "../../facts/purpose.ts";
import { roleOf } from "../../facts/roles.ts";
import type { Rule } from "../../rule.ts";
import type { Submission } from "../../schema/submission.ts";
import { titlesOf } from "./wording.ts";

/** For a fix, `tests/unproven-fix` reports this. Upkeep needs no test that fails first. */
function idleTests(submission: Submission): TestOutcome[] {
  const gone = outcomesThatAre(submission, "vanished");
  const renamed = new Set<Declaration | undefined>(gone.flatMap((test) => replacementOf(submission, test).successors));
  const idle = outcomesThatAre(submission, "passing").filter(
    ({ written, onBaseCode, declared }) =>
      written === "new" && !renamed.has(declared.head) && onBaseCode.status === "passed",
  );
  if (idle.length === 0 || outcomesThatAre(submission, "fixed").length > 0) return [];
  const changesSource = submission.changes.some((change) => roleOf(change) === "source");
  return changesSource && !offeredAsFix(submission) && !offeredAsUpkeep(submission) ? idle : [];
}

export const weakEvidence: Rule = {
  id: "tests/weak-evidence",
  effect: "note",
  summary: "New tests pass on base too, or fail there only because they do not import or compile.",
  detail:
    "At most that shows that the code they call is new. It does not show that their assertions would catch a fault.",
  settle: "Add a test that runs on the base's code and fails an assertion there.",
  needsRuns: true,
  *check(submission) {
    const tests = outcomesThatAre(submission, "fixed").filter(({ weak }) => weak);
    if (tests.length > 0) yield { message: `On base code these only failed to import or compile: ${titlesOf(tests)}.` };
    const idle = idleTests(submission);
    if (idle.length > 0) yield { message: `No test needs the change. These pass on base code too: ${titlesOf(idle)}.` };
  },
};
