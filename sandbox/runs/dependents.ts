import type { Run, Suite, TestResult, Trouble } from "../../gate/schema/evidence.ts";
import { firstRun, runsOf } from "../../gate/schema/runs.ts";
import type { Due } from "./due.ts";
import { isRed } from "./tester.ts";

/**
 * Why a project that does not own a changed path has no say, judged by the base alone so that no patch can bring it
 * about. One that surely uses the path is excused only for having no runner.
 */
export function excuseOf({ reason }: Due, trouble: Trouble | null, base: Run | undefined): string | null {
  if (reason === "own") return null;
  const failure = trouble ?? base?.trouble;
  if (failure) return reason === "possible" || failure.kind === "no-runner" ? failure.error : null;
  const tests = base?.tests ?? [];
  const isMostlyRed = tests.filter(isRed).length > tests.filter(({ status }) => status === "passed").length;
  return reason === "possible" && isMostlyRed ? "Most of its tests fail on base." : null;
}

export function isEmpty(suite: Suite): boolean {
  const saysNothing = (run: Run | undefined) => !run?.trouble && !run?.tests.some(({ status }) => status !== "skipped");
  return !suite.trouble && saysNothing(firstRun(suite, "base")) && saysNothing(firstRun(suite, "head"));
}

const filesOf = (runs: (Run | undefined)[], isWanted: (test: TestResult) => boolean): Set<string> =>
  new Set(runs.flatMap((run) => run?.tests.filter(isWanted).flatMap(({ file }) => file ?? []) ?? []));

/**
 * An outer runner often finds an inner project's tests too. Each file is counted once, where it is nearest,
 * unless it works, or newly fails, only under the outer runner.
 */
export function withoutTestsOf(nearer: Suite[], suite: Suite): Suite {
  const theirBase = nearer.map((each) => firstRun(each, "base"));
  const theirHead = nearer.map((each) => firstRun(each, "head"));
  const hasPassed = ({ status }: TestResult): boolean => status === "passed";
  const working = filesOf([firstRun(suite, "base")], hasPassed);
  const worksOnlyHere = working.difference(filesOf(theirBase, hasPassed));
  const failsOnlyHere = working
    .intersection(filesOf(runsOf(suite, "head"), isRed))
    .difference(filesOf(theirHead, isRed));
  const theirs = filesOf([...theirBase, ...theirHead], () => true).difference(worksOnlyHere.union(failsOnlyHere));
  const isOwn = ({ file }: TestResult): boolean => !file || !theirs.has(file);
  return { ...suite, runs: suite.runs.map((run) => ({ ...run, tests: run.tests.filter(isOwn) })) };
}
