import type { Finding, Stage } from "../schema/finding.ts";
import type { Submission } from "../schema/submission.ts";

export interface KernelInput {
  submission: Submission;
  /** Of the stages before the kernel, with the policy and waivers applied. */
  findings: Finding[];
  stagesRun: Stage[];
}

export const CHECKING_STAGES: Stage[] = ["injection", "intent", "tests", "checks", "claims"];
