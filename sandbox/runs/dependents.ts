import type { Run, Trouble } from "../../gate/schema/evidence.ts";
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

export const ranAnyTest = (run: Run | undefined): boolean =>
  run !== undefined && (run.trouble !== null || run.tests.some(({ status }) => status !== "skipped"));

/** Takes out of a run the test files that these others report. */
export function withoutTestsOf(others: (Run | undefined)[]): (run: Run) => Run {
  const files = new Set(others.flatMap((run) => run?.tests.flatMap(({ file }) => file ?? []) ?? []));
  return (run) => ({ ...run, tests: run.tests.filter(({ file }) => file === null || !files.has(file)) });
}
