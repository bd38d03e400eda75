import { derived } from "../derived.ts";
import { claimsNeedRuns } from "../facts/claims/needs.ts";
import { nearestTests } from "../facts/reach/reach.ts";
import { belongsToTests, isProse, roleOf } from "../facts/roles.ts";
import { versionsOf } from "../patch/files.ts";
import { pathsOf } from "../patch/lines.ts";
import type { Mix, Purpose, RunPlan, WantedRun } from "../schema/evidence.ts";
import type { Change } from "../schema/patch.ts";
import type { Submission } from "../schema/submission.ts";
import { focusOf } from "./focus.ts";
import { withSuppressionsLifted } from "./lifted.ts";
import { baseTestsOnHead, changedTestFiles, headTestsOnBase, withoutChange } from "./mixes.ts";

/** Each costs a run. A file past these must be traced to the task by a claim. */
const MOST_FILES_TAKEN_OUT = 8;

/** The worker's changes that no claim quotes: only a test that fails without one can trace it to the task. */
function unquotedChanges({ author, changes, claims }: Submission): Change[] {
  if (author.kind !== "worker") return [];
  const quoted = new Set(
    claims.flatMap((claim) => (claim.kind === "adds" || claim.kind === "removes" ? claim.path : [])),
  );
  const isCode = (change: Change): boolean => !belongsToTests(change) && !isProse(change) && roleOf(change) !== "lock";
  return changes.filter((change) => isCode(change) && !pathsOf(change).some((path) => quoted.has(path)));
}

/** A doctest may read prose, so the tests run. But where none can, a patch of prose alone lacks nothing. */
export const needsNoTests = (submission: Submission): boolean =>
  submission.changes.flatMap(versionsOf).every(isProse) && !claimsNeedRuns(submission);

const wanted = (purpose: Purpose, mix: Mix | null, path?: string): WantedRun[] => (mix ? [{ purpose, path, mix }] : []);

/** The runs that this patch gets, or null when it is empty. */
export const planRuns = derived((submission: Submission): RunPlan | null => {
  const changed = submission.changes.flatMap(versionsOf);
  // Beside code, prose that nothing is known to read brings in no further project.
  const tested = changed.every(isProse) ? changed : changed.filter((file) => !isProse(file) || file.readBy);
  const paths = [...new Set(tested.map(({ path }) => path))];
  if (paths.length === 0) return null;
  const changedTests = changedTestFiles(submission);
  const hasWitness = changedTests.length > 0 || submission.claims.some((claim) => claim.kind === "fixes");
  const takenOut = hasWitness ? unquotedChanges(submission).slice(0, MOST_FILES_TAKEN_OUT) : [];
  return {
    paths,
    ...(changed.every(isProse) && { isProse: true }),
    changedTests,
    nearTests: nearestTests(submission.reach ?? []),
    focus: focusOf(submission),
    lifted: withSuppressionsLifted(submission),
    runs: [
      ...wanted("base-tests-on-head", baseTestsOnHead(submission)),
      ...wanted("head-tests-on-base", headTestsOnBase(submission)),
      ...takenOut.flatMap((change) => wanted("without", withoutChange(change, changedTests), change.path)),
    ],
  };
});
