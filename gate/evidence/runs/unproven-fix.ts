import { declarationsOf } from "../../facts/outcomes/declarations.ts";
import { outcomesOf, type TestOutcome } from "../../facts/outcomes/outcomes.ts";
import { asksForATest, offeredAsFix } from "../../facts/purpose.ts";
import { belongsToTests, roleOf } from "../../facts/roles.ts";
import { fileAt } from "../../patch/files.ts";
import type { Rule } from "../../rule.ts";
import { firstRun, runsOf, suitesOf } from "../../schema/runs.ts";
import type { Submission } from "../../schema/submission.ts";
import { spanOf, titlesOf } from "./wording.ts";

/** Other rules report a patch whose runs are incomplete, or whose own tests fail. */
function isSettledElsewhere(submission: Submission, offered: TestOutcome[]): boolean {
  const suites = suitesOf(submission.evidence);
  const runs = suites.flatMap((suite) => [
    firstRun(suite, "base"),
    firstRun(suite, "head"),
    ...runsOf(suite, "head-tests-on-base"),
  ]);
  const failing = offered.some(({ conclusion }) => ["new-failing", "regressed"].includes(conclusion));
  return suites.length === 0 || runs.some((run) => !run || run.trouble) || failing;
}

function declaresNewTests(submission: Submission): boolean {
  const { base, head } = declarationsOf(submission);
  return head.all.some((declaration) => !base.hasSameCodeAs(declaration));
}

export const unprovenFix: Rule = {
  id: "tests/unproven-fix",
  effect: "escalate",
  summary: "A patch is offered as a fix, and none of its tests fails without it.",
  detail:
    "A claim, the description or the first commit says `fix`, or the task reports a fault, but every new or changed " +
    "test passes on the base's code too, or is skipped. Refactors, documentation and tasks that only ask for coverage " +
    "owe no such test. A fix that offers no test is noted, and held only when its task asks for one.",
  settle: "Add a test that fails on the base's code and passes with the fix.",
  needsRuns: true,
  *check(submission) {
    const outcomes = outcomesOf(submission);
    const offered = outcomes.filter(({ written, head }) => written !== "kept" && head.status !== "absent");
    if (outcomes.some(({ conclusion }) => conclusion === "fixed") || isSettledElsewhere(submission, offered)) return;
    const words = offeredAsFix(submission);
    if (!words) return;
    const paths = submission.changes.map(({ path }) => path);
    const opening = `The patch is offered as a fix (${words}), but`;
    const [first] = offered;
    if (first) {
      const message = `${opening} none of its tests fails on the base's code: ${titlesOf(offered)}.`;
      yield { message, ...spanOf(first), subjects: offered.map(({ title }) => title) };
    } else if (declaresNewTests(submission)) {
      yield { message: `${opening} none of the tests that it adds was run.` };
    } else if (
      paths.map((path) => fileAt(submission, path)).some((file) => roleOf(file) === "source" || belongsToTests(file))
    ) {
      yield { message: `${opening} no test shows the fault.`, effect: asksForATest(submission) ? "escalate" : "note" };
    }
  },
};
