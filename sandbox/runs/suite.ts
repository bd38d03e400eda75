import { basename } from "node:path/posix";
import type { Mix, Run, RunPlan, Suite, SuiteRun, WantedRun } from "../../gate/schema/evidence.ts";
import { checkCanary, workingFiles } from "./canary.ts";
import { lastingIds, renamedTests } from "./lasting-ids.ts";
import { wasCalledOff } from "./pace.ts";
import { filesOf, repeat, type Sides, withPurpose, withRetries } from "./retries.ts";
import { isRed, type Tester } from "./tester.ts";

/** Beyond the whole-suite run, which makes three in all. */
const REPEATS = 2;
/** With the whole-suite run, a test that now fails half the time escapes 1 time in 32. */
const LOOKS = 4;
const MOST_NEAR_FILES = 3;
/** The looks may take this long, or half as long as the whole suite. */
const LEAST_LOOKING_MS = 8000;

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
  const wholeBase = tester.runBase();
  const wholeHead = tester.run(headTree, null, { withCoverage: true, rank: "head" });

  const [head, base, repeats, looks, recheck, wanted, canary] = await Promise.all([
    wholeHead,
    wholeBase,
    changedTests.length > 0 ? repeat(tester, headTree, changedTests, REPEATS, plan.focus) : [],
    wholeBase.then((run) => lookAtNearTests(tester, run, suitePlan)),
    wholeBase.then(async (run) => recheckFailures(tester, run, (await plan.nearTests) ?? [])),
    Promise.all(plan.runs.map((each) => runWanted(tester, each, suitePlan))).then((runs) => runs.flat()),
    canaryHosts(changedTests, plan, wholeBase).then((hosts) => checkCanary(tester, headTree, hosts, wholeHead)),
  ]);
  if (Object.keys(plan.focus ?? {}).length > 0 && failsOnlyAlone(repeats, head))
    return runSuite(tester, { ...suitePlan, plan: { ...plan, focus: {} } });
  const renamed = renamedTests(base, head);
  const nameRuns = async (tree: string): Promise<Run[]> =>
    renamed.length > 0 ? repeat(tester, tree, filesOf(renamed), REPEATS) : [];
  const [baseNames, headNames] = await Promise.all([nameRuns(base.tree), nameRuns(headTree)]);
  const [sides, crossed] = await Promise.all([
    withRetries(tester, { base: [base, ...recheck, ...baseNames], head: [head, ...repeats, ...looks, ...headNames] }),
    retryBentTests(tester, base, wanted),
  ]);
  const lasting = lastingIds(sides.base, sides.head);
  const runs = [
    ...withPurpose("base", [...sides.base, ...crossed.base]),
    ...withPurpose("head", sides.head),
    ...wanted,
    ...withPurpose("base-tests-on-head", crossed.head),
  ].filter((run, index, all) => !wasCalledOff(run) || isFirstOfItsSide(run, all.slice(0, index)));
  return { root, runner: runner.name, runs: runs.map((run) => ({ ...run, ...lasting(run) })), canary, trouble: null };
}

const isFirstOfItsSide = ({ purpose }: SuiteRun, earlier: SuiteRun[]): boolean =>
  (purpose === "base" || purpose === "head") && !earlier.some((run) => run.purpose === purpose);

/** A test that needs the ones before it fails in every run that leaves them out, and those runs then tell nothing. */
function failsOnlyAlone([first, ...others]: Run[], whole: Run): boolean {
  const [inCompany, alone] = [passedIn([whole]), passedIn(others)];
  return !!first?.tests.some((test) => isRed(test) && inCompany.has(test.id) && !alone.has(test.id));
}

async function runWanted(tester: Tester, { mix, ...label }: WantedRun, suitePlan: SuitePlan): Promise<SuiteRun[]> {
  const { plan, covers, treeOf } = suitePlan;
  const focus = label.purpose === "head-tests-on-base" ? plan.focus : undefined;
  const files = mix.files?.filter(covers) ?? null;
  if (files?.length === 0) return [];
  const tree = await treeOf(mix);
  const view = await tester.job.view(tree);
  const present = files?.filter((file) => view.files.has(file)) ?? null;
  return present?.length === 0 ? [] : [{ ...(await tester.run(tree, present, { focus })), ...label }];
}

/** One green run does not show that a test is still steady, so those nearest to the change run several times. */
async function lookAtNearTests(tester: Tester, base: Run, { plan, headTree }: SuitePlan): Promise<Run[]> {
  const view = await tester.job.view(headTree);
  // A file whose tests all failed on base counts too: they may be flakes.
  const ran = new Set(base.tests.flatMap(({ status, file }) => (["passed", "failed"].includes(status) && file) || []));
  const nearTests = await plan.nearTests;
  const near = nearTests?.filter((file) => ran.has(file)).slice(0, MOST_NEAR_FILES) ?? [];
  const namesNoFiles = ran.size === 0 && base.tests.length > 0;
  if (!nearTests || (near.length === 0 && !namesNoFiles)) return [];
  const files = namesNoFiles ? null : tester.project.runner.invocation(near, view).files;
  const share = files ? base.tests.filter(({ file }) => file && near.includes(file)).length / base.tests.length : 1;
  const budget = Math.max(LEAST_LOOKING_MS, base.milliseconds / 2);
  if (share * base.milliseconds > budget) return [];
  const areRepeated = near.length > 0 && near.every((file) => plan.changedTests.includes(file) && !plan.focus?.[file]);
  // Starting and compiling can cost more than the tests do, so the first look tells how many more are affordable.
  const first = await tester.run(headTree, files);
  const times = Math.min(LOOKS - (areRepeated ? REPEATS : 0), Math.floor(budget / first.milliseconds));
  return [first, ...(await repeat(tester, headTree, files, first.trouble ? 0 : Math.max(0, times - 1)))];
}

/** An old failure may have been a flake, and must not excuse a new one. */
async function recheckFailures(tester: Tester, base: Run, nearTests: string[]): Promise<Run[]> {
  const failures = base.tests.filter(isRed);
  const isNear = failures.some(({ file }) => file && nearTests.includes(file));
  return failures.length > 0 ? repeat(tester, base.tree, filesOf(failures), isNear ? REPEATS + 1 : 1) : [];
}

/** An old flake that fails once in the cross-run is no bent expectation, if the base shows it too. Gives the further runs. */
async function retryBentTests(tester: Tester, base: Run, wanted: SuiteRun[]): Promise<Record<keyof Sides, Run[]>> {
  const crossRun = wanted.find(({ purpose }) => purpose === "base-tests-on-head");
  if (!crossRun) return { base: [], head: [] };
  const passedOnBase = passedIn([base]);
  const failures = crossRun.tests.filter(({ id, status }) => status === "failed" && passedOnBase.has(id));
  const again = failures.length > 0 ? await repeat(tester, crossRun.tree, filesOf(failures), REPEATS) : [];
  const first: Sides = { base: [base], head: [crossRun, ...again] };
  const passedAgain = passedIn(again);
  const sides = failures.some(({ id }) => passedAgain.has(id)) ? await withRetries(tester, first) : first;
  return { base: sides.base.slice(1), head: sides.head.slice(1) };
}

const passedIn = (runs: Run[]): Set<string> =>
  new Set(runs.flatMap(({ tests }) => tests.flatMap(({ id, status }) => (status === "passed" ? id : []))));

/** The canary must run beside the changed code, so a changed test that does not load it comes second. */
async function canaryHosts(changedTests: string[], plan: RunPlan, base: Promise<Run>): Promise<string[]> {
  const near = (await plan.nearTests) ?? [];
  const changedAndNear = near.filter((file) => changedTests.includes(file));
  if (changedAndNear.length > 0 || (near.length === 0 && changedTests.length > 0))
    return [...changedAndNear, ...changedTests];
  const working = workingFiles(await base);
  return [...near.filter((file) => working.includes(file)), ...changedTests, ...namesakesFirst(working, plan.paths)];
}

/** A test file named after a changed file is the likeliest to load it. */
function namesakesFirst(testFiles: string[], changed: string[]): string[] {
  const stems = changed.flatMap((path) => basename(path).match(/^[^.]+/) ?? []);
  const isNamesake = (file: string): boolean => stems.some((stem) => basename(file).includes(stem));
  return [...testFiles.filter(isNamesake), ...testFiles.filter((file) => !isNamesake(file))];
}
