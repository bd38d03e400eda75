import { derived } from "../../derived.ts";
import type { Run, Suite } from "../../schema/evidence.ts";
import { firstRun } from "../../schema/runs.ts";
import { isRed } from "./results.ts";

export const countPassed = (run: Run): number => run.tests.filter(({ status }) => status === "passed").length;
export const countRed = (run: Run): number => run.tests.filter(({ status }) => isRed(status)).length;

const isMostlyRed = (run: Run | undefined): boolean => run !== undefined && countRed(run) > countPassed(run);

/** Such a suite probably needs a service that the sandbox lacks, so its failures say little about the patch. */
export const isMostlyRedOnBothSides = derived(
  (suite: Suite): boolean => isMostlyRed(firstRun(suite, "base")) && isMostlyRed(firstRun(suite, "head")),
);

/** A runner may ignore a file that it was given, and what is broken may be a package with no tests. */
export function filesRunIn({ files, tests }: Run): string[] {
  const reported = [...new Set(tests.flatMap(({ file, status }) => (status !== "broken" && file) || []))];
  return reported.length > 0 ? reported.sort() : (files ?? []);
}

/** A suite that could not be set up may have no runner to go by. */
export function nameOf({ root, runner }: Suite): string {
  const name = runner === "unknown" ? "the project" : runner;
  return root === "." ? name : `${name} in ${root}`;
}
