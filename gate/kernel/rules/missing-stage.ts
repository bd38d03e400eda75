import type { Rule } from "../../rule.ts";
import { CHECKING_STAGES, type KernelInput } from "../input.ts";

export const missingStage: Rule<KernelInput> = {
  id: "kernel/missing-stage",
  effect: "escalate",
  locked: true,
  summary: "A stage of the gate did not run",
  detail: "A stage that did not run has found nothing, which is not the same as there being nothing to find.",
  settle: "Run the whole gate again.",
  settledBy: "operator",
  check: ({ stagesRun }) =>
    CHECKING_STAGES.filter((stage) => !stagesRun.includes(stage)).map((stage) => ({
      message: `The ${stage} stage did not run.`,
    })),
};
