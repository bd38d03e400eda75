import { claimsNeedRuns } from "../claims/needs.ts";
import { derived } from "../derived.ts";
import { belongsToTests, roleOf } from "../facts/roles.ts";
import { pathsOf } from "../patch/lines.ts";
import type { RunPlan } from "../schema/evidence.ts";
import type { Change } from "../schema/patch.ts";
import type { Submission } from "../schema/submission.ts";
import { nearestTests } from "./reach/reach.ts";
import { focusOf } from "./runs/focus.ts";
import { baseTestsOnHead, changedTestFiles, headTestsOnBase, withoutChange } from "./runs/mixes.ts";

/** Each costs a run. A file past these must be traced to the task by a claim. */
const MOST_FILES_TAKEN_OUT = 8;

const DOCS_FOLDER = /(^|\/)(docs?|documentation|changelog\.d|changes|\.changeset|\.github)\//i;
const PICTURE = /\.(png|jpe?g|gif|svg|webp)$/i;
const WELL_KNOWN_TEXT = /(^|\/)(README|LICEN[CS]E|NOTICE|AUTHORS|CHANGE|CONTRIBUT|COPYING|HISTORY|NEWS)[^/]*$/i;
const CODE_FOLDER = /(^|\/)(src|lib)\//;

/** Text that only people read. A word list or a template beside the code is the program's data. */
function isProse(path: string): boolean {
  if (PICTURE.test(path)) return DOCS_FOLDER.test(path) && !belongsToTests({ path });
  if (roleOf({ path }) !== "docs") return false;
  return DOCS_FOLDER.test(path) || WELL_KNOWN_TEXT.test(path) || !(path.endsWith(".txt") || CODE_FOLDER.test(path));
}

/** The worker's changes that no claim quotes: only a test that fails without one can trace it to the task. */
function unquotedChanges({ author, changes, claims }: Submission): Change[] {
  if (author.kind !== "worker") return [];
  const quoted = new Set(
    claims.flatMap((claim) => (claim.kind === "adds" || claim.kind === "removes" ? claim.path : [])),
  );
  const isCode = (path: string): boolean => !belongsToTests({ path }) && !isProse(path) && roleOf({ path }) !== "lock";
  return changes.filter((change) => isCode(change.path) && !pathsOf(change).some((path) => quoted.has(path)));
}

/** The runs that this patch needs, or null when it needs none. */
export const planRuns = derived((submission: Submission): RunPlan | null => {
  const changed = submission.changes.flatMap(pathsOf);
  const testable = changed.filter((path) => !isProse(path));
  const paths = testable.length === 0 && claimsNeedRuns(submission) ? changed : testable;
  if (paths.length === 0) return null;
  const changedTests = changedTestFiles(submission);
  const hasWitness = changedTests.length > 0 || submission.claims.some((claim) => claim.kind === "fixes");
  const takenOut = hasWitness ? unquotedChanges(submission).slice(0, MOST_FILES_TAKEN_OUT) : [];
  return {
    paths,
    changedTests,
    ...(submission.reach?.length && { nearTests: nearestTests(submission.reach) }),
    focus: focusOf(submission),
    baseTestsOnHead: baseTestsOnHead(submission),
    headTestsOnBase: headTestsOnBase(submission),
    without: takenOut.map((change) => ({ path: change.path, mix: withoutChange(change, changedTests) })),
  };
});
