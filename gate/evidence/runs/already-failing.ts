import { cannotRunHere } from "../../facts/outcomes/blame.ts";
import { outcomesThatAre, type TestOutcome } from "../../facts/outcomes/outcomes.ts";
import { overallResult } from "../../facts/outcomes/results.ts";
import type { Rule } from "../../rule.ts";
import type { Run } from "../../schema/evidence.ts";
import { runsOf } from "../../schema/runs.ts";
import { about, because, titlesOf } from "./wording.ts";

/** The line that names the error, less what any edit or run may shift: paths, and words with digits in them. */
function reasonIn(message = ""): string {
  const lines = message.split("\n").filter((line) => line.trim());
  const named = lines.find((line) => /^\W*(E\s+)?[\w.$]*(Error|Exception)\b/.test(line));
  return (named ?? lines.slice(0, 2).join(" ")).replace(/\S+/g, (word) => (/[\d/]/.test(word) ? "_" : word)).trim();
}

/** The base gives one reason run after run, and the head never gives that one. */
function failsAnotherWay(test: TestOutcome): boolean {
  const reasons = (runs: Run[]): string[] =>
    runs.map((run) => reasonIn(overallResult([run], test).message)).filter(Boolean);
  const [before, after] = [reasons(runsOf(test.suite, "base")), reasons(runsOf(test.suite, "head"))];
  const isSteady = before.length > 1 && new Set(before).size === 1;
  return isSteady && after.length > 0 && !after.some((reason) => before.includes(reason));
}

export const alreadyFailing: Rule = {
  id: "tests/already-failing",
  effect: "note",
  summary: "Tests fail on base and at head alike.",
  detail:
    "They are named, and say nothing for the patch: changed code that only they would run is `tests/unchecked`. " +
    "One that fails with another error at head escalates, because the old failure may hide a new one.",
  settle: "Mend these tests on the base branch.",
  needsRuns: true,
  *check(submission) {
    const { same = [], changed = [] } = Object.groupBy(
      outcomesThatAre(submission, "already-failing").filter((test) => !test.suite.missing && !cannotRunHere(test)),
      (test) => (failsAnotherWay(test) ? "changed" : "same"),
    );
    if (same.length > 0) yield { message: `Failing on base as well as at head: ${titlesOf(same)}.` };
    for (const test of changed)
      yield {
        message: `"${test.title}" fails on base too, but with another error at head${because(test.head.message)}`,
        effect: "escalate",
        settle: "Make sure that the new error is not the patch's fault, or name the test in an `Allow:` line.",
        ...about(test),
      };
  },
};
