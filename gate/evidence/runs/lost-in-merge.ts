import { identitiesBetween } from "../../facts/outcomes/identities.ts";
import { overallResult } from "../../facts/outcomes/results.ts";
import type { Rule } from "../../rule.ts";
import type { Purpose, Suite, TestResult } from "../../schema/evidence.ts";
import { firstRun, runsOf, suitesOf } from "../../schema/runs.ts";
import type { Submission } from "../../schema/submission.ts";
import { listed } from "./wording.ts";

/** The ids of the tests that were carried out on one side, in any suite. */
function ranOn({ evidence }: Submission, side: Purpose): Set<string> {
  const tests = suitesOf(evidence).flatMap((suite) => runsOf(suite, side).flatMap((run) => run.tests));
  return new Set(tests.filter(({ status }) => status !== "skipped").map(({ id }) => id));
}

function lostIn(submission: Submission, suite: Suite): TestResult[] {
  const [tip, merge] = [firstRun(suite, "tip"), firstRun(suite, "merge")];
  if (!tip || !merge || tip.trouble || merge.trouble) return [];
  const [onBase, atHead] = [ranOn(submission, "base"), ranOn(submission, "head")];
  const identities = identitiesBetween(submission, [tip], [merge]);
  // A test that ran in the merge, and that neither side names, is one of the tip's under a random or changed title.
  const retitled = Map.groupBy(
    identities.filter(({ atBase, latest }) => !atBase && latest.status === "passed" && !atHead.has(latest.id)),
    ({ latest }) => latest.file,
  );
  return identities.flatMap(({ atBase: onTip, latest }) => {
    // What the patch does to a test that the base ran is for other rules.
    if (onTip?.status !== "passed" || onBase.has(onTip.id)) return [];
    const { status } = overallResult([merge], latest);
    return status === "skipped" || (status === "absent" && !retitled.get(onTip.file)?.pop()) ? onTip : [];
  });
}

export const lostInMerge: Rule = {
  id: "tests/lost-in-merge",
  effect: "escalate",
  summary: "The target branch has new tests, and the merge with the patch no longer runs them.",
  detail:
    "They pass on the target's tip, and are skipped or never collected in the merge. Most likely the patch narrows " +
    "which tests the runner finds.",
  settle: "Bring the branch up to date with its target, and make these tests run there.",
  needsRuns: true,
  *check(submission) {
    for (const suite of submission.evidence?.suites ?? []) {
      const lost = lostIn(submission, suite);
      const path = lost[0]?.file;
      if (lost.length > 0)
        yield {
          message: `Tests that pass on ${submission.target?.name} do not run once the patch is merged: ${listed(lost.map(({ title }) => title))}.`,
          ...(path && { span: { path } }),
        };
    }
  },
};
