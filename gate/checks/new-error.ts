import type { Rule } from "../rule.ts";
import { hitsOf } from "./faults.ts";

export const newError: Rule = {
  id: "checks/new-error",
  effect: "reject",
  summary: "The patch brings an error to the project's build, type check or linter.",
  detail:
    "Each check runs on both sides, and old errors do not count, wherever they have moved. It rejects if the check passes on " +
    "the base and CI or the policy would now fail on it. Any other new error escalates, as does one that the patch hides by " +
    "changing the tool's settings. Warnings, and style that CI does not enforce, are notes.",
  settle: "Mend the error.",
  needsRuns: true,
  check: (submission) => hitsOf(submission, "checks/new-error"),
};
