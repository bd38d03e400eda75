import { messageOf } from "../../gate/schema/errors.ts";
import type { Suite } from "../../gate/schema/evidence.ts";
import type { Breakage, LinesPlan, Outcome, Trial } from "../../gate/schema/lines.ts";
import { firstRun, runsOf } from "../../gate/schema/runs.ts";
import type { Job } from "../job.ts";
import type { Tester } from "../runs/tester.ts";
import { Experiment } from "./experiment.ts";
import { Ledger, OUT_OF_BUDGET } from "./ledger.ts";
import { Memory } from "./memory.ts";

const LEAST_BUDGET_MS = 20_000;
/** Such a suite is over before two runs of its parts would be. */
const QUICK_SUITE_MS = 400;

/** A project whose tests have run. */
export interface Tested {
  tester: Tester;
  suite: Suite;
  covers(path: string): boolean;
}

interface Patch {
  tree: string;
  plan: LinesPlan;
  changedTests: string[];
}

/** Where several projects test one file, the first of these that any of them found is what holds. */
const TELLING: Outcome[] = ["noticed", "untried", "inconclusive", "unnoticed", "unreached"];
const moreTelling = (one: Outcome, other: Outcome): Outcome =>
  TELLING.find((each) => each === one || each === other) ?? one;

/** Tries the breakages in each project that covers them, nearest first. A failure here only leaves some untried. */
export async function measureLines(job: Job, projects: Tested[], patch: Patch): Promise<Trial[]> {
  const { lines: seconds } = job.policy.budget;
  const suiteTime = projects.reduce((sum, { suite }) => sum + (firstRun(suite, "head")?.milliseconds ?? 0), 0);
  const budget = seconds === undefined ? Math.max(LEAST_BUDGET_MS, suiteTime) : seconds * 1000;
  const deadline = Date.now() + Math.min(budget, job.timeLimit("Lines", undefined).milliseconds);
  const timeLeft = (): number => Math.max(0, deadline - Date.now());

  const trials = new Map<Breakage, Trial>();
  for (const project of projects) {
    const due = patch.plan.breakages.filter(
      (each) => project.covers(each.path) && trials.get(each)?.byNewTests !== "noticed",
    );
    for (const [breakage, trial] of await measureIn(project, due, patch, timeLeft)) {
      const earlier = trials.get(breakage) ?? trial;
      const telling = moreTelling(earlier.outcome, trial.outcome) === earlier.outcome ? earlier : trial;
      trials.set(breakage, { ...telling, byNewTests: moreTelling(earlier.byNewTests, trial.byNewTests) });
    }
  }
  return [...trials.values()];
}

async function measureIn(
  { tester, suite }: Tested,
  breakages: Breakage[],
  { tree, plan, changedTests }: Patch,
  timeLeft: () => number,
): Promise<[Breakage, Trial][]> {
  const whole = firstRun(suite, "head");
  if (breakages.length === 0 || !whole || whole.trouble) return [];
  const unsteady = runsOf(suite, "head").flatMap(({ tests }) => tests.filter(({ status }) => status === "failed"));
  const passed = whole.tests.filter(({ status }) => status === "passed");
  // It has no test to ask, and must not hide what another project found.
  if (passed.length === 0) return [];
  const steady = new Set(passed.map(({ id }) => id)).difference(new Set(unsteady.map(({ id }) => id)));
  const ledger = new Ledger(breakages, steady, plan.newTests);
  const likely = plan.likelyTests.filter((path) => passed.some(({ file }) => file === path));
  let whyUntried = OUT_OF_BUDGET;
  using _running = tester.job.activities.begin("the breaking of the changed lines");
  try {
    const files = plan.files.filter(({ path }) => breakages.some((each) => each.path === path));
    const memory = await Memory.open(tester, await tester.job.view(tree), plan, changedTests);
    const setting = { tester, tree, tests: whole.tests, files, breakages, uncompilable: new Set<Breakage>(), timeLeft };
    await using experiment = new Experiment(setting, ledger, memory);
    await experiment.run(
      likely.length > 0 && whole.milliseconds > QUICK_SUITE_MS ? likely : null,
      passed.filter(ledger.isNew),
    );
    await memory.save();
    if (timeLeft() > 0) whyUntried = experiment.whyUntried;
  } catch (error) {
    tester.job.signal?.throwIfAborted();
    if (timeLeft() > 0) whyUntried = `Assay could not break it: ${messageOf(error).slice(0, 300)}`;
    ledger.distrust(steady);
  }
  return breakages.map((breakage) => [breakage, ledger.trialOf(breakage, whyUntried)]);
}
