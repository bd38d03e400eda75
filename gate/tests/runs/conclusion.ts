import { hasRun, isRed, type Showing } from "./standing.ts";

export type Conclusion =
  /** Passes at head, and shows nothing more. */
  | "passing"
  /** Fails on base code and passes every run at head. */
  | "fixed"
  | "regressed"
  | "new-failing"
  /** New or rewritten, and failed in some of its runs at head. */
  | "new-flaky"
  /** An old flake. */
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
  if (base.standing === "flaky") return "flaky";
  return isRed(base.standing) ? "already-failing" : "new-failing";
}

function whenFlaky({ base, baseTestOnHead, written }: Showings): Conclusion {
  const wasUnsteady = base.failures > 0 || baseTestOnHead.standing === "flaky";
  return written === "new" || (written === "edited" && !wasUnsteady) ? "new-flaky" : "flaky";
}

function whenPassing({ base, onBaseCode }: Showings): Conclusion {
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
