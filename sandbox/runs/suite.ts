import { basename } from "node:path/posix";
import type { Mix, Run, RunPlan, Suite, TestResult } from "../../gate/schema/evidence.ts";
import { checkCanary, workingFiles } from "./canary.ts";
import { isRed, type Tester } from "./tester.ts";

/** Beyond the whole-suite run, which makes three in all. */
const REPEATS = 2;

export interface SuitePlan {
  plan: RunPlan;
  headTree: string;
  /** Whether this suite answers for a path. */
  covers(path: string): boolean;
  treeOf(mix: Mix): Promise<string>;
}

/** Carries out one suite's share of the plan. The small runs go beside the whole-suite ones. */
export async function runSuite(tester: Tester, suitePlan: SuitePlan): Promise<Suite> {
  const { plan, headTree, covers } = suitePlan;
  const { root, runner } = tester.project;
  const changedTests = plan.changedTests.filter(covers);
  const wholeHead = tester.run(headTree, null);
  const wholeBase = tester.runBase();
  const canaryHosts = async (): Promise<string[]> =>
    changedTests.length > 0 ? changedTests : namesakesFirst(workingFiles(await wholeBase), plan.paths);

  const [head, base, repeats, recheck, baseTestsOnHead, headTestsOnBase, without, canary] = await Promise.all([
    wholeHead,
    wholeBase,
    changedTests.length > 0 ? repeat(tester, headTree, changedTests) : [],
    wholeBase.then((run) => recheckCachedFailures(tester, run)),
    runMix(tester, plan.baseTestsOnHead, suitePlan),
    runMix(tester, plan.headTestsOnBase, suitePlan),
    Promise.all(
      plan.without.map(async ({ path, mix }) => (await runMix(tester, mix, suitePlan)).map((run) => ({ path, run }))),
    ),
    canaryHosts().then((hosts) => checkCanary(tester, headTree, hosts, wholeHead)),
  ]);
  const retried = await retryRegressions(tester, base, head, repeats);
  return {
    root,
    runner: runner.name,
    base: [base, ...recheck, ...retried.base],
    head: [head, ...repeats, ...retried.head],
    baseTestsOnHead,
    headTestsOnBase,
    without: without.flat(),
    canary,
    trouble: null,
  };
}

function repeat(tester: Tester, tree: string, files: string[] | null): Promise<Run[]> {
  return Promise.all(Array.from({ length: REPEATS }, () => tester.run(tree, files)));
}

async function runMix(tester: Tester, mix: Mix | null, { covers, treeOf }: SuitePlan): Promise<Run[]> {
  const files = mix?.files?.filter(covers) ?? null;
  if (!mix || files?.length === 0) return [];
  const tree = await treeOf(mix);
  const view = await tester.job.view(tree);
  const present = files?.filter((file) => view.files.has(file)) ?? null;
  return present?.length === 0 ? [] : [await tester.run(tree, present)];
}

/** An old failure may have been a flake, and must not excuse a new one. */
async function recheckCachedFailures(tester: Tester, base: Run): Promise<Run[]> {
  const failures = base.cached ? base.tests.filter(isRed) : [];
  return failures.length > 0 ? [await tester.run(base.tree, filesOf(failures))] : [];
}

/** Runs again, on both sides, the tests that passed on base and failed at head, so that flakes show. */
async function retryRegressions(
  tester: Tester,
  base: Run,
  head: Run,
  repeats: Run[],
): Promise<Pick<Suite, "base" | "head">> {
  const passedOnBase = new Set(base.tests.filter(({ status }) => status === "passed").map(({ id }) => id));
  const failed = [head, ...repeats].flatMap(({ tests }) => tests.filter(({ status }) => status === "failed"));
  const regressions = failed.filter(({ id }) => passedOnBase.has(id));
  if (regressions.length === 0) return { base: [], head: [] };
  tester.job.progress("Running the failed tests again");
  const repeated = new Set(repeats.flatMap(({ tests }) => tests.map(({ id }) => id)));
  const seenOnce = regressions.filter(({ id }) => !repeated.has(id));
  const [onBase, onHead] = await Promise.all([
    repeat(tester, base.tree, filesOf(regressions)),
    seenOnce.length > 0 ? repeat(tester, head.tree, filesOf(seenOnce)) : [],
  ]);
  return { base: onBase, head: onHead };
}

/** Null, for the whole suite, if the runner does not tell where one of them is. */
function filesOf(tests: TestResult[]): string[] | null {
  const files = [...new Set(tests.map(({ file }) => file))];
  return files.every((file) => file !== null) ? files : null;
}

/** A test file named after a changed file is the likeliest to load it. */
function namesakesFirst(testFiles: string[], changed: string[]): string[] {
  const stems = changed.flatMap((path) => basename(path).match(/^[^.]+/) ?? []);
  const isNamesake = (file: string): boolean => stems.some((stem) => basename(file).includes(stem));
  return [...testFiles.filter(isNamesake), ...testFiles.filter((file) => !isNamesake(file))];
}
