import { BEYOND_CHANCE, chanceOfWorse, hardlyPasses } from "../../schema/odds.ts";
import { hasRun, isRed, type Showing } from "./results.ts";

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
export interface Showings {
  base: Showing;
  head: Showing;
  baseTestOnHead: Showing;
  /** The test as the head has it, on the base's code. */
  onBaseCode: Showing;
  /** What the patch did to the test itself. One that only moved is `kept`. */
  written: "new" | "edited" | "kept";
}

function whenRed({ base, written }: Showings): Conclusion {
  if (base.standing === "passed") return "regressed";
  if (written === "new") return "new-failing";
  if (base.standing === "unknown") return "unknown";
  if (base.standing === "flaky") return hardlyPasses(base) ? "already-failing" : "new-flaky";
  return isRed(base.standing) ? "already-failing" : "new-failing";
}

function whenFlaky({ base, head, written }: Showings): Conclusion {
  if (base.standing === "unknown" && written === "kept") return "unknown";
  const isOld = written !== "new" && base.failures > 0 && chanceOfWorse(base, head) >= BEYOND_CHANCE;
  return isOld ? "flaky" : "new-flaky";
}

function whenPassing({ base, onBaseCode, baseTestOnHead }: Showings): Conclusion {
  if (base.standing === "passed" && baseTestOnHead.standing === "flaky") return "new-flaky";
  if (base.standing === "flaky") return "flaky";
  return isRed(onBaseCode.standing) ? "fixed" : "passing";
}

export function conclude(showings: Showings): Conclusion {
  const ranOnBase = hasRun(showings.base.standing);
  switch (showings.head.standing) {
    case "passed":
      return whenPassing(showings);
    case "flaky":
      return whenFlaky(showings);
    case "failed":
    case "broken":
      return whenRed(showings);
    case "skipped":
      return ranOnBase ? "newly-skipped" : "skipped";
    case "absent":
      return ranOnBase ? "vanished" : "skipped";
    case "unknown":
      return "unknown";
  }
}
