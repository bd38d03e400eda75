import { posix } from "node:path";
import { derived } from "../../derived.ts";
import { languageFor } from "../../languages/index.ts";
import type { Run, TestResult } from "../../schema/evidence.ts";

/**
 * How one test did over the runs of one tree. `broken`: its file or package did not import or compile. `absent`: a
 * run that should have reported it did not. `unknown`: no whole report covers it.
 */
export type OverallStatus = "passed" | "failed" | "flaky" | "skipped" | "broken" | "absent" | "unknown";

export interface OverallResult {
  status: OverallStatus;
  /** The runner's words for the first failure. */
  message?: string | undefined;
  /** The runs that gave it a result, and how many of those were failures. */
  runs: number;
  failures: number;
}

type Test = Pick<TestResult, "id" | "file">;

export const isRed = (status: OverallStatus): boolean => status === "failed" || status === "broken";

/** Whether the test was carried out, whatever its result. */
export const hasRun = (status: OverallStatus): boolean => ["passed", "failed", "flaky"].includes(status);

const resultsById = derived((run: Run) => Map.groupBy(run.tests, (result) => result.id));
const brokenResults = derived((run: Run) => run.tests.filter((result) => result.status === "broken"));
const filesRun = derived((run: Run) => run.files && new Set(run.files));

/** Whether a `broken` result names the file, package or target that holds the test. */
export function standsFor(broken: TestResult, test: Test): boolean {
  if (test.id.startsWith(broken.id) && /^[ :#>.]/.test(test.id.slice(broken.id.length))) return true;
  if (!broken.file || !test.file) return false;
  const folder = languageFor(broken.file)?.testRuns?.buildsByFolder ? posix.dirname(broken.file) : broken.file;
  return broken.file === test.file || folder === posix.dirname(test.file);
}

/** A compiler that stops at its first error takes every test of the run with it. */
function breakageOver(run: Run, test: Test): TestResult | undefined {
  const broken = brokenResults(run);
  const named = broken.find((result) => standsFor(result, test));
  if (named) return named;
  const asked = !test.file || (filesRun(run)?.has(test.file) ?? true);
  return asked && broken.length === run.tests.length ? broken[0] : undefined;
}

function resultsIn(run: Run, test: Test): TestResult[] {
  const results = resultsById(run).get(test.id);
  if (results) return results;
  const breakage = breakageOver(run, test);
  return breakage ? [breakage] : [];
}

/** A test that passes in one run and skips in another has passed; one that ever fails has not. */
function overallStatus(results: TestResult[]): OverallStatus {
  const seen = new Set(results.map((result) => result.status));
  if (seen.has("passed")) return seen.has("failed") || seen.has("broken") ? "flaky" : "passed";
  if (seen.has("failed")) return "failed";
  return seen.has("broken") ? "broken" : "skipped";
}

const NOT_SHOWN = { runs: 0, failures: 0 };

/** What the runs of one tree show of one test. */
export function overallResult(runs: Run[], test: Test): OverallResult {
  const whole = runs.filter((run) => !run.trouble);
  const results = whole.flatMap((run) => resultsIn(run, test));
  if (results.length === 0) {
    const covered = whole.some(
      (run) => run.files === null || (test.file ? filesRun(run)?.has(test.file) : run.partial),
    );
    return { status: covered ? "absent" : "unknown", ...NOT_SHOWN };
  }
  const failures = results.filter((result) => isRed(result.status));
  const message = failures.find((result) => result.message)?.message;
  return { status: overallStatus(results), message, runs: results.length, failures: failures.length };
}
