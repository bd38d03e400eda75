import type { Rule } from "../rule.ts";
import { gapsOf } from "./gaps.ts";

export const notRun: Rule = {
  id: "checks/not-run",
  effect: "note",
  summary: "A check cannot run here, with or without the patch.",
  detail:
    "The tool is not installed, needs the network, or fails on both sides and names no place. That says nothing of the patch.",
  settle: "Give a working command under `checks` in the policy, or set it to `off`.",
  needsRuns: true,
  check: (submission) => gapsOf(submission).filter(({ holds }) => !holds),
};
