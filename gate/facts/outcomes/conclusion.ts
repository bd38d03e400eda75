import { BEYOND_CHANCE, chanceOfWorse, hardlyPasses } from "../../schema/odds.ts";
import { hasRun, isRed, type OverallResult } from "./results.ts";

export type Conclusion =
  /** Passes at head, and shows nothing more. */
  | "passing"
  /** Fails on base code and passes every run at head. */
  | "fixed"
  | "regressed"
  | "new-failing"
  /** Unsteady at head where the base is not, or failing more often than chance explains. */
  | "new-flaky"
  /** An old flake: the base shows it too. */
  | "flaky"
  | "already-failing"
  | "vanished"
  | "newly-skipped"
  /** New and skipped here, or skipped on base as well. */
  | "skipped"
  | "unknown";

/** What the four kinds of run show of one test. */
export interface TestResults {
  base: OverallResult;
  head: OverallResult;
  baseTestOnHead: OverallResult;
  /** The test as the head has it, on the base's code. */
  onBaseCode: OverallResult;
  /** What the patch did to the test itself. One that only moved is `kept`. */
  written: "new" | "edited" | "kept";
}

function whenRed({ base, written }: TestResults): Conclusion {
  if (base.status === "passed") return "regressed";
  if (written === "new") return "new-failing";
  if (base.status === "unknown") return "unknown";
  if (base.status === "flaky") return hardlyPasses(base) ? "already-failing" : "new-flaky";
  return isRed(base.status) ? "already-failing" : "new-failing";
}

function whenFlaky({ base, head, written }: TestResults): Conclusion {
  if (base.status === "unknown" && written === "kept") return "unknown";
  const isOld = written !== "new" && base.failures > 0 && chanceOfWorse(base, head) >= BEYOND_CHANCE;
  return isOld ? "flaky" : "new-flaky";
}

function whenPassing({ base, onBaseCode, baseTestOnHead }: TestResults): Conclusion {
  if (base.status === "passed" && baseTestOnHead.status === "flaky") return "new-flaky";
  if (base.status === "flaky") return "flaky";
  return isRed(onBaseCode.status) ? "fixed" : "passing";
}

export function conclude(results: TestResults): Conclusion {
  const ranOnBase = hasRun(results.base.status);
  switch (results.head.status) {
    case "passed":
      return whenPassing(results);
    case "flaky":
      return whenFlaky(results);
    case "failed":
    case "broken":
      return whenRed(results);
    case "skipped":
      return ranOnBase ? "newly-skipped" : "skipped";
    case "absent":
      return ranOnBase ? "vanished" : "skipped";
    case "unknown":
      return "unknown";
  }
}
