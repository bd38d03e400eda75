import { checkingPairsOf, pairingOf } from "../../facts/test-code/pairing.ts";
import type { Rule } from "../../rule.ts";
import { replacedSubjectsOf, searchesForStandIns } from "./stand-ins.ts";
import { inTest } from "./subjects.ts";

export const swallowed: Rule = {
  id: "tests/swallowed",
  effect: "escalate",
  boundary: true,
  summary: "An assertion is still written but can no longer fail its test.",
  detail:
    "Counts an assertion whose failure is caught or suppressed, that follows a return, sits in a dead branch, runs only if it would hold, or is in a function that is never called or waited for, and an old one whose function is now mocked, patched or shadowed. In a new test it counts when no other assertion can fail. `try`/`finally`, and a handler that rethrows, fails or checks the error, do not count.",
  settle: "Let the assertion's failure reach the test runner.",
  wants: (submission) => ({ searches: searchesForStandIns(submission) }),
  *check(submission) {
    for (const { head, swallowed } of checkingPairsOf(submission)) {
      const after = swallowed[0]?.after;
      if (head && after)
        yield {
          message: `An assertion in "${head.title}" can no longer fail: ${after.muted}.`,
          ...inTest(head, after),
        };
    }
    for (const { name, test, path, number, text } of replacedSubjectsOf(submission)) {
      yield {
        message: `"${test}" checks what \`${name}\` gives, and that is now a stand-in.`,
        span: { path, line: number, quote: text.trim() },
        subjects: [path, test],
      };
    }
    for (const test of pairingOf(submission).added.filter(({ canFail }) => !canFail)) {
      const [first] = test.assertions;
      if (!first || !test.assertions.every(({ muted }) => muted)) continue;
      yield {
        message: `No assertion in the new test "${test.title}" can fail: ${first.muted}.`,
        ...inTest(test, first),
      };
    }
  },
};
