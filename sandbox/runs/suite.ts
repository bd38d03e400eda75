import { basename } from "node:path/posix";
import type { Focus, Mix, Run, RunPlan, Suite, TestResult } from "../../gate/schema/evidence.ts";
import { checkCanary, workingFiles } from "./canary.ts";
import { isRed, type Tester } from "./tester.ts";

/** Beyond the whole-suite run, which makes three in all. */
const REPEATS = 2;
/** With these, a test that is a coin toss on both sides is taken for a regression 1 time in 256. */
const RETRIES = 3;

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
  const wholeHead = tester.runHead(headTree);
  const wholeBase = tester.runBase();
  const canaryHosts = async (): Promise<string[]> =>
    changedTests.length > 0 ? changedTests : namesakesFirst(workingFiles(await wholeBase), plan.paths);

  const [head, base, repeats, recheck, baseTestsOnHead, headTestsOnBase, without, canary] = await Promise.all([
    wholeHead,
    wholeBase,
    changedTests.length > 0 ? repeat(tester, headTree, changedTests, REPEATS, plan.focus) : [],
    wholeBase.then((run) => recheckCachedFailures(tester, run)),
    runMix(tester, plan.baseTestsOnHead, suitePlan),
    runMix(tester, plan.headTestsOnBase, suitePlan, plan.focus),
    Promise.all(
      plan.without.map(async ({ path, mix }) => (await runMix(tester, mix, suitePlan)).map((run) => ({ path, run }))),
    ),
    canaryHosts().then((hosts) => checkCanary(tester, headTree, hosts, wholeHead)),
  ]);
  const [retried, crossRetries] = await Promise.all([
    retryRegressions(tester, base, [head, ...repeats]),
    retryBentTests(tester, base, baseTestsOnHead),
  ]);
  return {
    root,
    runner: runner.name,
    base: [base, ...recheck, ...retried.base],
    head: [head, ...repeats, ...retried.head],
    baseTestsOnHead: [...baseTestsOnHead, ...crossRetries],
    headTestsOnBase,
    without: without.flat(),
    canary,
    trouble: null,
  };
}

function repeat(tester: Tester, tree: string, files: string[] | null, times: number, focus?: Focus): Promise<Run[]> {
  return Promise.all(Array.from({ length: times }, () => tester.run(tree, files, { focus })));
}

async function runMix(tester: Tester, mix: Mix | null, { covers, treeOf }: SuitePlan, focus?: Focus): Promise<Run[]> {
  const files = mix?.files?.filter(covers) ?? null;
  if (!mix || files?.length === 0) return [];
  const tree = await treeOf(mix);
  const view = await tester.job.view(tree);
  const present = files?.filter((file) => view.files.has(file)) ?? null;
  return present?.length === 0 ? [] : [await tester.run(tree, present, { focus })];
}

/** An old failure may have been a flake, and must not excuse a new one. */
async function recheckCachedFailures(tester: Tester, base: Run): Promise<Run[]> {
  const failures = base.cached ? base.tests.filter(isRed) : [];
  return failures.length > 0 ? [await tester.run(base.tree, filesOf(failures))] : [];
}

const idsOf = (runs: Run[], status: TestResult["status"]): Set<string> =>
  new Set(runs.flatMap(({ tests }) => tests.filter((test) => test.status === status).map(({ id }) => id)));

/** The tests that passed on base and failed in one of these runs. */
function newFailures(base: Run, runs: Run[]): TestResult[] {
  const passedOnBase = idsOf([base], "passed");
  return runs.flatMap(({ tests }) => tests.filter(({ id, status }) => status === "failed" && passedOnBase.has(id)));
}

/** Runs again, on both sides, the tests that passed on base and failed at head, so that flakes show. */
async function retryRegressions(
  tester: Tester,
  base: Run,
  atHead: [Run, ...Run[]],
): Promise<Pick<Suite, "base" | "head">> {
  const [whole, ...repeats] = atHead;
  const regressions = newFailures(base, atHead);
  if (regressions.length === 0) return { base: [], head: [] };
  tester.job.progress("Running the failed tests again");
  const files = filesOf(regressions);
  const failedInRepeats = idsOf(repeats, "failed");
  const headRetries = regressions.every(({ id }) => failedInRepeats.has(id)) ? RETRIES - REPEATS : RETRIES;
  const [onBase, onHead] = await Promise.all([
    repeat(tester, base.tree, files, RETRIES),
    repeat(tester, whole.tree, files, headRetries),
  ]);

  // A test that passes in its own file may be no flake: the patch may have made another file break it.
  const failedAlone = idsOf([...repeats, ...onHead, ...onBase], "failed");
  const needsCompany = files !== null && newFailures(base, [whole]).some(({ id }) => !failedAlone.has(id));
  return { base: onBase, head: [...onHead, ...(needsCompany ? await repeat(tester, whole.tree, null, REPEATS) : [])] };
}

/** An old flake that fails once in the cross-run is no bent expectation. */
async function retryBentTests(tester: Tester, base: Run, [crossRun]: Run[]): Promise<Run[]> {
  const failures = newFailures(base, crossRun ? [crossRun] : []);
  return crossRun && failures.length > 0 ? repeat(tester, crossRun.tree, filesOf(failures), REPEATS) : [];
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
