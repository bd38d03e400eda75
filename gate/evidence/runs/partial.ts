import { filesRunIn, nameOf } from "../../facts/outcomes/suite-health.ts";
import type { Rule } from "../../rule.ts";
import { firstRun } from "../../schema/runs.ts";
import { listed } from "./wording.ts";

const PLACES = [
  ["head", "On base and at head"],
  ["merge", "In the merge with the target branch"],
] as const;

export const partial: Rule = {
  id: "tests/partial",
  effect: "note",
  summary: "The whole suite does not fit the budget, so only the tests that the change can reach ran.",
  detail:
    "They are the changed test files, and those that load a changed file, however indirectly, by imports and path " +
    "strings. The other tests did not run, so a claim that all tests pass stays unverified.",
  settle: "Leave the other tests to CI, or raise `budget.minutes` in .github/assay.yml.",
  settledBy: "operator",
  needsRuns: true,
  *check({ evidence }) {
    for (const suite of evidence?.suites ?? []) {
      for (const [purpose, place] of PLACES) {
        const run = firstRun(suite, purpose);
        if (!run?.partial || run.trouble) continue;
        yield {
          message: `${place}, ${nameOf(suite)} ran only the test files that the change can reach: ${listed(filesRunIn(run))}. The other tests did not run. ${run.partial}`,
        };
      }
    }
  },
};
