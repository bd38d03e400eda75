import { outcomesThatAre, type TestOutcome } from "../../facts/outcomes/outcomes.ts";
import { overallResult } from "../../facts/outcomes/results.ts";
import type { Rule } from "../../rule.ts";
import { isWhole, runsOf } from "../../schema/runs.ts";
import { because, spanOf } from "./wording.ts";

export function failsEveryWholeRun(test: TestOutcome): boolean {
  const wholeRuns = runsOf(test.suite, "head").filter(isWhole);
  const { status, runs } = overallResult(wholeRuns, test);
  return test.base.status === "passed" && status === "failed" && runs > 1;
}

export const inCompany: Rule = {
  id: "tests/fails-in-suite",
  effect: "escalate",
  summary: "An old test passes alone, and now fails whenever the whole suite runs.",
  detail:
    "It passed every run on base, and its own file still passes at head, but it failed every run of the whole suite " +
    "at head. That is no flake: most likely the patch leaves state behind that the test meets.",
  settle: "Find what the other tests now leave behind, and clean it up.",
  needsRuns: true,
  *check(submission) {
    for (const test of outcomesThatAre(submission, "new-flaky").filter(failsEveryWholeRun)) {
      const message = `"${test.title}" passes on base and alone, and fails in the whole suite at head${because(test.head.message)}`;
      yield { message, ...spanOf(test) };
    }
  },
};
