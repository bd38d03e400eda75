import type { Rule } from "../../rule.ts";
import { checkingPairsOf } from "../syntax/pairing.ts";
import { inTest } from "./subjects.ts";

export const loosened: Rule = {
  id: "tests/loosened",
  effect: "escalate",
  boundary: true,
  summary: "An existing assertion accepts more than it did.",
  detail:
    "Counts an equality that became a bound, a choice, a type or a mere presence; a wider bound or tolerance; a shorter expected text; a check that now runs only for some values of what it checks; and an expected error that became any error. The same check in another library's words, a stricter check, and one that moved to another test do not count.",
  settle: "Restore the assertion, or have a maintainer confirm that the wider one is right.",
  *check(submission) {
    for (const { heir, loosened } of checkingPairsOf(submission)) {
      if (!heir) continue;
      for (const { before, after } of loosened) {
        yield {
          message: `An assertion in "${heir.title}" accepts more than it did. It was: ${before.quote}`,
          ...inTest(heir, after),
        };
      }
    }
  },
};
