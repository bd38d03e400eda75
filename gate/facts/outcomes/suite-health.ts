import { derived } from "../../derived.ts";
import type { Run, Suite } from "../../schema/evidence.ts";
import { isRed } from "./results.ts";

export const countPassed = (run: Run): number => run.tests.filter(({ status }) => status === "passed").length;
export const countRed = (run: Run): number => run.tests.filter(({ status }) => isRed(status)).length;

const isMostlyRed = (run: Run | undefined): boolean => run !== undefined && countRed(run) > countPassed(run);

/** Such a suite probably needs a service that the sandbox lacks, so its failures say little about the patch. */
export const isMostlyRedOnBothSides = derived(
  ({ base, head }: Suite): boolean => isMostlyRed(base[0]) && isMostlyRed(head[0]),
);

export const nameOf = ({ root, runner }: Suite): string => (root === "." ? runner : `${runner} in ${root}`);

/** Every run of a suite, with the words that say which it is. */
export const labelledRuns = (suite: Suite): { run: Run; label: string }[] => [
  ...suite.base.map((run) => ({ run, label: "on base" })),
  ...suite.head.map((run) => ({ run, label: "at head" })),
  ...suite.baseTestsOnHead.map((run) => ({ run, label: "with the base's tests on the head's code" })),
  ...suite.headTestsOnBase.map((run) => ({ run, label: "with the head's tests on the base's code" })),
];
