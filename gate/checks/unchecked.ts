import type { Rule } from "../rule.ts";
import { gapsOf } from "./gaps.ts";

export const unchecked: Rule = {
  id: "checks/unchecked",
  effect: "escalate",
  summary: "A check that should have run could not.",
  detail:
    "It ran on the base and gave no report at head, or the policy names it and it cannot run. That is never a PASS, and " +
    "never counted against the author.",
  settle: "Run the gate again, or run the check yourself and approve the patch.",
  needsRuns: true,
  locked: true,
  check: (submission) => gapsOf(submission).filter(({ holds }) => holds),
};
