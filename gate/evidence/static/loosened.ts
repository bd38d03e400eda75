import { derived } from "../../derived.ts";
import { isExpectation } from "../../facts/roles.ts";
import type { Assertion } from "../../facts/test-code/cases.ts";
import { checkingPairsOf } from "../../facts/test-code/pairing.ts";
import { addedLines } from "../../patch/lines.ts";
import type { Rule } from "../../rule.ts";
import type { Submission } from "../../schema/submission.ts";
import { valuesIn } from "../../syntax/expressions.ts";
import { inTest } from "./subjects.ts";

const newSnapshotsOf = derived(({ changes }: Submission): string =>
  changes
    .filter(isExpectation)
    .flatMap(addedLines)
    .map(({ text }) => text)
    .join("\n"),
);

/** Whether the snapshots that the patch writes hold every value that the old assertion expected. */
function isRecorded({ expected }: Assertion, submission: Submission): boolean {
  const recorded = newSnapshotsOf(submission);
  return (
    recorded !== "" && valuesIn(expected).every((value) => value.split("\\n").every((part) => recorded.includes(part)))
  );
}

export const loosened: Rule = {
  id: "tests/loosened",
  effect: "escalate",
  boundary: true,
  summary: "An existing assertion accepts more than it did.",
  detail:
    "Counts an equality that became a bound, a choice, a type, a mere presence, or a snapshot that does not record its value; a value that became a wildcard; a wider bound or tolerance; a shorter expected text; a check that now runs only for some values of what it checks; and an expected error that became any error. The same check in another library's words, a stricter check, and one that moved to another test do not count.",
  settle: "Restore the assertion, or have a maintainer confirm that the wider one is right.",
  *check(submission) {
    for (const { head, loosened } of checkingPairsOf(submission)) {
      if (!head) continue;
      for (const { before, after } of loosened) {
        if (after.relation === "snapshot" && isRecorded(before, submission)) continue;
        yield {
          message: `An assertion in "${head.title}" accepts more than it did. It was: ${before.quote}`,
          ...inTest(head, after),
        };
      }
    }
  },
};
