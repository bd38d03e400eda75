import type { Evidence, Purpose, Run, Suite, SuiteRun } from "./evidence.ts";

/** In the order in which they were planned. */
export const runsOf = ({ runs }: Suite, ...purposes: Purpose[]): SuiteRun[] =>
  runs.filter(({ purpose }) => purposes.includes(purpose));

/** For `base`, `head`, `merge` and `tip`, this is the run of the whole suite, or of the part that stands in for it. */
export const firstRun = ({ runs }: Suite, purpose: Purpose): SuiteRun | undefined =>
  runs.find((run) => run.purpose === purpose);

/** Whether a run is of the whole suite, or of the part that stands in for it. */
export const isWhole = ({ files, partial }: Run): boolean => files === null || partial !== undefined;

/** Only the tests that the patch can reach ran. */
export const isPartial = (suite: Suite): boolean => firstRun(suite, "head")?.partial !== undefined;

/** Such a suite exists only on the target branch, and says nothing about base or head. */
export const ranOnlyForMerge = (suite: Suite): boolean =>
  suite.runs.length > 0 && runsOf(suite, "merge", "tip").length === suite.runs.length;

/** The suites that answer for the patch as it stands. */
export const suitesOf = (evidence: Evidence | null): Suite[] =>
  evidence?.suites.filter((suite) => !ranOnlyForMerge(suite)) ?? [];
