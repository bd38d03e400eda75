import { cannotRunHere, lackOf, leftOutOf } from "../../facts/outcomes/blame.ts";
import { outcomesOf } from "../../facts/outcomes/outcomes.ts";
import { nameOf } from "../../facts/outcomes/suite-health.ts";
import type { Rule } from "../../rule.ts";
import { suitesOf } from "../../schema/runs.ts";
import { because, listed, titlesOf } from "./wording.ts";

export const notRunHere: Rule = {
  id: "tests/not-run-here",
  effect: "note",
  summary: "Some tests need what the sandbox lacks.",
  detail:
    "They fail on both sides for want of a network, a server, or a dependency that does not build on this machine and was left " +
    "out. They are not counted as already failing. Changed code that only they would run is `tests/unchecked`.",
  settle: "Leave these tests to your CI.",
  settledBy: "operator",
  needsRuns: true,
  *check(submission) {
    for (const suite of suitesOf(submission.evidence).filter((each) => leftOutOf(each, "base").length > 0))
      yield {
        message: `The tests of ${nameOf(suite)} ran without ${listed(leftOutOf(suite, "base"))}, which cannot be built here.`,
        settle:
          "If tests need it, install its system libraries on the machine that runs Assay, and empty Assay's cache.",
      };
    for (const [lack, tests] of Map.groupBy(outcomesOf(submission).filter(cannotRunHere), (test) => lackOf(test)))
      yield {
        message: `These tests need ${lack}, so they show nothing here (${titlesOf(tests)})${because(tests[0]?.head.message)}`,
      };
  },
};
