import { isRed, overallResult } from "../../facts/outcomes/results.ts";
import type { Hit, Rule } from "../../rule.ts";
import type { Run, Suite, TestResult } from "../../schema/evidence.ts";
import { BEYOND_CHANCE, chanceOfWorse, hardlyPasses } from "../../schema/odds.ts";
import { runsOf, suitesOf } from "../../schema/runs.ts";
import type { Submission } from "../../schema/submission.ts";
import { because, listed } from "./wording.ts";

const failuresIn = (runs: Run[]): TestResult[] => [
  ...new Map(runs.flatMap(({ tests }) => tests.filter(({ status }) => isRed(status))).map((t) => [t.id, t])).values(),
];

/** Whether the patch breaks it without the merge as well, which other rules report. */
function failsUnmerged({ evidence }: Submission, test: TestResult): boolean {
  return suitesOf(evidence).some((suite) => {
    const head = runsOf(suite, "head");
    return (
      failuresIn(head).some(({ id }) => id === test.id) &&
      isRed(overallResult(head, test).status) &&
      overallResult(runsOf(suite, "base"), test).failures === 0
    );
  });
}

function* hitsIn(submission: Submission, suite: Suite): Iterable<Hit> {
  const { author, target } = submission;
  const [tipRuns, mergeRuns] = [runsOf(suite, "tip"), runsOf(suite, "merge")];
  if (!tipRuns[0] || tipRuns[0].trouble) return;
  for (const test of failuresIn(mergeRuns)) {
    const [tip, merged] = [overallResult(tipRuns, test), overallResult(mergeRuns, test)];
    const isWorse = isRed(merged.status) || chanceOfWorse(tip, merged) < BEYOND_CHANCE;
    if ((tip.failures > 0 && (hardlyPasses(tip) || !isWorse)) || failsUnmerged(submission, test)) continue;
    const tipIsSound = tip.runs > 0 ? tip.failures === 0 : failuresIn(tipRuns).length === 0;
    // The worker redrafts on its old base, where it could not see the fault.
    const canBeMended = isRed(merged.status) && tipIsSound && author.kind !== "worker";
    yield {
      message: `"${test.title}" fails in ${merged.failures} of ${merged.runs} runs once the patch is merged with ${target?.name}${because(test.message)}`,
      ...(test.file && { span: { path: test.file } }),
      ...(!canBeMended && { effect: "escalate" }),
    };
  }
}

export const redMerge: Rule = {
  id: "tests/red-merge",
  effect: "reject",
  summary: "The target branch has moved, and a test fails in the merge with its tip.",
  detail:
    "A test that fails on the tip alone is not the patch's. It only escalates where the failure is unsteady, where a " +
    "new test fails beside a tip that is red itself, or where the worker drafted on the older commit.",
  settle: "Bring the branch up to date with its target, and make the test pass there.",
  needsRuns: true,
  *check(submission) {
    for (const suite of submission.evidence?.suites ?? []) yield* hitsIn(submission, suite);
  },
};

export const mergeConflict: Rule = {
  id: "tests/merge-conflict",
  effect: "note",
  summary: "The patch conflicts with its target branch.",
  detail: "There is no merge to test, so the verdict is for the branch as it stands.",
  settle: "Resolve the conflict, and check again.",
  needsRuns: true,
  *check({ evidence, target }) {
    const paths = evidence?.merge?.conflicts ?? [];
    if (paths.length > 0)
      yield { message: `The patch conflicts with ${target?.name} in ${listed(paths)}, so the merge was not tested.` };
  },
};
