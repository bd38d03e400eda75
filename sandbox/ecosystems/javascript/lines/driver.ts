import type { TestResult } from "../../../../gate/schema/evidence.ts";
import type { Copy, Driver, RunRequest } from "../../../lines/driver.ts";
import { withUniqueIds } from "../../../reports/results.ts";
import { countedOnce, invocationOf, within } from "../invocation.ts";
import type { PackageRun } from "../package-tests.ts";
import type { Plan } from "../plan.ts";
import { SHELL_STATE } from "../scripts.ts";
import { shareOut } from "../selection.ts";
import { isTestStep, type Step } from "../steps.ts";
import { anyNameIn, testsMarked } from "./choice.ts";
import { WarmRunner, warmScript } from "./warm.ts";

/** The wraps would change what some expressions' types are inferred to be, so ts-node must not check them. */
const PRELUDE = `export NODE_OPTIONS="--require \\"$ASSAY_TOOLS/lines/preload.cjs\\"" TS_NODE_TRANSPILE_ONLY=true`;
/** node:test fails a test for its subtests' sake, without saying whether they crashed. */
const FOR_SUBTESTS = /^\d+ subtests? failed$/;

/** What one copy learns of a suite holds for the others. */
const cannotShareProcess = new WeakSet<Plan>();

const setsShell = (step: Step): boolean => !isTestStep(step) && SHELL_STATE.test(step);

/** Parts what comes before the tests, which needs to run once for each state of the files, from the tests. */
function parted(plan: Plan): { building: Plan; testing: Plan } {
  const before = ({ steps }: PackageRun): Step[] => steps.slice(0, steps.findIndex(isTestStep));
  const builds = [...plan.builds, ...plan.runs.map((run) => ({ ...run, steps: before(run) }))];
  const runs = plan.runs.map((run) => {
    const rest = run.steps.slice(before(run).length, run.steps.findLastIndex(isTestStep) + 1);
    return { ...run, steps: [...before(run).filter(setsShell), ...rest] };
  });
  return {
    building: { ...plan, builds: builds.filter(({ steps }) => !steps.every(setsShell)), runs: [] },
    testing: { ...plan, builds: [], runs, isInstrumented: true },
  };
}

/** Where each file has a process of its own anyway, the run can stop after any of them. */
function batchesOf(shares: Map<PackageRun, string[]>): [PackageRun, string[]][] {
  return [...shares].flatMap(([run, files]) => {
    const batches = run.steps.find(isTestStep)?.framework.oneFileAtATime ? files.map((file) => [file]) : [files];
    return batches.map((batch): [PackageRun, string[]] => [run, batch]);
  });
}

export function driverFor(plan: Plan, copy: Copy): Driver {
  const { building, testing } = parted(within(plan, copy.tree));
  const warm = new Map(
    testing.runs.flatMap((run) => {
      const script = warmScript(run);
      return script ? [[run, new WarmRunner(copy, run, `${PRELUDE}\n${script}`)] as const] : [];
    }),
  );
  const stop = async (): Promise<void> => void (await Promise.all([...warm.values()].map((each) => each.stop())));
  const proven = new Set<PackageRun>();
  let firstBuildStatus: number | null | undefined;
  const usual = new Map(copy.tests.map(({ id, status }) => [id, status]));
  const areAsUsual = (results: TestResult[]): boolean =>
    results.length > 0 && withUniqueIds(results).every(({ id, status }) => usual.get(id) === status);

  function runCold(run: PackageRun, { files, tests, milliseconds }: RunRequest): Promise<TestResult[] | null> {
    const invocation = invocationOf(
      { ...testing, runs: [run] },
      files,
      copy.tree,
      tests && { names: anyNameIn(tests) },
    );
    return copy.invoke({ ...invocation, command: `${PRELUDE}\n${invocation.command}` }, milliseconds);
  }

  /**
   * A version whose API is not the one that we know fails at once, and is then started afresh for each run. So is a
   * suite that cannot share a process.
   */
  async function runIn(run: PackageRun, request: RunRequest): Promise<TestResult[] | null> {
    const runner = warm.get(run);
    const isShared = run.steps.find(isTestStep)?.framework.warm?.sharesProcess;
    if (!runner || (isShared && cannotShareProcess.has(plan))) return runCold(run, request);
    const isSurvey = !request.tests;
    try {
      const results = await runner.run(request);
      if (isShared && isSurvey && results && !areAsUsual(results))
        throw new Error("Its tests go differently in a shared process.");
      proven.add(run);
      return results;
    } catch (error) {
      if (proven.has(run) && !isShared) throw error;
      await runner.stop();
      if (isShared && isSurvey) cannotShareProcess.add(plan);
      if (!proven.has(run)) warm.delete(run);
      return runCold(run, request);
    }
  }

  return {
    async build() {
      if (building.builds.length === 0) {
        await Promise.all([...warm.values()].map((each) => each.refresh()));
        return [];
      }
      await stop();
      const { exitCode, trouble } = await copy.shell(invocationOf(building, null, copy.tree).command);
      if (trouble) throw new Error(`its build stopped. ${trouble.error}`);
      // A complaint about the wraps may leave good output. A new one may leave the last build's in place.
      firstBuildStatus ??= exitCode;
      return exitCode !== 0 && firstBuildStatus === 0 ? copy.paths.map((path) => ({ path, line: 1 })) : [];
    },

    async run(request) {
      const deadline = Date.now() + request.milliseconds;
      const shares = request.files && shareOut(request.files, testing.runs);
      const byPackage: TestResult[][] = [];
      for (const [run, files] of shares ? batchesOf(shares) : testing.runs.map((each) => [each, null] as const)) {
        // The limit on a hang is no budget, and a runner's start must not eat into it.
        const milliseconds = request.tests ? request.milliseconds : Math.max(1, deadline - Date.now());
        const results = await runIn(run, { ...request, files, milliseconds });
        if (!results) return null;
        byPackage.push(results.filter(({ message = "" }) => !FOR_SUBTESTS.test(message)));
        if (request.tests && results.some(({ status }) => status === "failed")) break;
      }
      return withUniqueIds(countedOnce(byPackage));
    },

    warmUp() {
      // Of a workspace's packages, few may ever be asked. A failure to start shows in the first run.
      if (warm.size === 1) for (const runner of warm.values()) runner.start().catch(() => {});
    },

    testsMarked: (marker, tests) => testsMarked(marker, tests, copy.pathOf),
    [Symbol.asyncDispose]: stop,
  };
}
