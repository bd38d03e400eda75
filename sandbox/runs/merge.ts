import type { Merge, ReachableTests, RunPlan, Suite, SuiteRun } from "../../gate/schema/evidence.ts";
import type { Revision } from "../../gate/schema/patch.ts";
import type { Job } from "../job.ts";
import { troubleOf } from "../trouble.ts";
import { excuseOf } from "./dependents.ts";
import { type Due, rootsOf, survey } from "./due.ts";
import { lastingIds } from "./lasting-ids.ts";
import { missingIn, requireNoNewGap } from "./missing.ts";
import { type Reachable, withinBudget } from "./part.ts";
import { filesOf, repeat, withPurpose, withRetries } from "./retries.ts";
import { isRed, Tester } from "./tester.ts";

const REPEATS = 2;

/** Runs the merge with the target's tip, which takes the base's place: it says what the projects are and how they run. */
export async function testMerge(
  job: Job,
  head: Revision,
  tip: Revision,
  plan: RunPlan,
): Promise<Merge & { suites: Suite[] }> {
  const nothing = { conflicts: [], suites: [], trouble: null };
  try {
    const merge = await job.repository.merge(tip.commit, head.commit);
    if ("conflicts" in merge) return { ...nothing, ...merge };
    if (merge.tree === head.tree || merge.tree === tip.tree) return nothing;
    job.clones.know(tip);
    job.clones.know(merge);
    const onTip = { ...job, base: tip };
    const { due } = await survey(onTip, merge.tree, await changedBy(job, head, tip, merge, plan.paths));
    if (due.length === 0) return nothing;
    await requireNoNewGap(job, merge.tree, await missingIn(job, job.base.tree));
    job.progress("Running the merge with the target branch");
    const reachable = plan.reachable && {
      ...reachableInMerge(job, tip, plan.reachable),
      tree: merge.tree,
      roots: rootsOf(due),
    };
    const suites = await Promise.all(due.map((project) => mergeSuite(onTip, project, merge.tree, reachable)));
    const { ran = [], failed = [] } = Object.groupBy(suites.flat(), ({ trouble }) => (trouble ? "failed" : "ran"));
    return { conflicts: [], suites: ran, trouble: failed[0]?.trouble ?? null };
  } catch (error) {
    return { ...nothing, trouble: troubleOf(error) };
  }
}

/** The patch's testable paths, and those to which the target branch has since moved its changes. */
async function changedBy(job: Job, head: Revision, tip: Revision, merge: Revision, testable: string[]) {
  const diffs = await job.repository.diffs.paths([
    [job.base.tree, head.tree],
    [tip.tree, merge.tree],
  ]);
  const [inPatch, inMerge = []] = diffs.map((changes) => changes.map(({ base, head }) => (head ?? base)?.path ?? ""));
  const untestable = new Set(inPatch).difference(new Set(testable));
  return inMerge.filter((path) => !untestable.has(path));
}

/** Reach is traced at head, so any test that the target branch has since written or changed may use the patch too. */
function reachableInMerge(job: Job, tip: Revision, { files, isTest }: ReachableTests): ReachableTests {
  const withTheirs = async (): Promise<string[] | null> => {
    const [own, base, now] = await Promise.all([files(), job.view(job.base.tree), job.view(tip.tree)]);
    const changed = [...now.files].flatMap(([path, blob]) => (base.files.get(path) === blob ? [] : path));
    return own && [...new Set([...own, ...changed.filter(isTest)])];
  };
  return { files: withTheirs, isTest };
}

/** Adds each merge suite's runs to the suite that runs the same command. One that only the tip has stands alone. */
export function withMergeRuns(suites: Suite[], mergeSuites: Suite[]): Suite[] {
  const keyOf = ({ root, runner, runs }: Suite): string => JSON.stringify([root, runner, runs[0]?.command]);
  const waiting = Map.groupBy(mergeSuites, keyOf);
  const joined = suites.map((suite) => ({
    ...suite,
    runs: [...suite.runs, ...(waiting.get(keyOf(suite))?.shift()?.runs ?? [])],
  }));
  return [...joined, ...[...waiting.values()].flat()];
}

async function mergeSuite(onTip: Job, due: Due, tree: string, reachable?: Reachable): Promise<Suite[]> {
  const { found } = due;
  const about = { root: found.root, canary: "not-planted" } as const;
  if ("trouble" in found)
    return excuseOf(due, found.trouble, undefined)
      ? []
      : [{ ...about, runner: "unknown", runs: [], trouble: found.trouble }];
  const tester = new Tester(onTip, found);
  const runs = await withinBudget(tester, reachable, () => mergeRuns(tester, due, tree));
  return runs.length === 0 ? [] : [{ ...about, runner: found.runner.name, runs, trouble: null }];
}

/** The tip runs even beside a green merge, to show which tests the merge should have run. */
async function mergeRuns(tester: Tester, due: Due, tree: string): Promise<SuiteRun[]> {
  const [tip, merged] = await Promise.all([tester.runBase(), tester.run(tree, null, { rank: "head" })]);
  const failures = merged.tests.filter(isRed);
  if (excuseOf(due, null, tip)) return [];
  // A patch may be what mends a tip whose tests do not run.
  if (tip.trouble && !merged.trouble && failures.length === 0) return withPurpose("merge", [merged]);
  if (merged.trouble || tip.trouble) return [...withPurpose("merge", [merged]), ...withPurpose("tip", [tip])];
  const onTipAlone = new Map(tip.tests.map((test) => [test.id, test]));
  const { fresh = [], old = [] } = Object.groupBy(failures, ({ id }) => {
    const test = onTipAlone.get(id);
    return !test ? "fresh" : isRed(test) ? "old" : "regressed";
  });
  // The retries see to tests that have passed on the tip. One failure there may have been a flake.
  const [again, rechecked] = await Promise.all([
    repeat(tester, tree, filesOf(fresh), fresh.length > 0 ? REPEATS : 0),
    repeat(tester, tip.tree, filesOf(old), old.length > 0 ? 1 : 0),
  ]);
  const sides = await withRetries(tester, { base: [tip, ...rechecked], head: [merged, ...again] });
  const lasting = lastingIds(sides.base, sides.head);
  return [...withPurpose("merge", sides.head.map(lasting)), ...withPurpose("tip", sides.base.map(lasting))];
}
