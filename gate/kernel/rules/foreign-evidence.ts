import type { Rule } from "../../rule.ts";
import { runsOf } from "../../schema/runs.ts";
import type { KernelInput } from "../input.ts";

export const foreignEvidence: Rule<KernelInput> = {
  id: "kernel/foreign-evidence",
  effect: "escalate",
  locked: true,
  summary: "Test results belong to another tree",
  detail: "The evidence, and each run of base and of head in it, must name the exact trees that are being judged.",
  settle: "Run the gate again on this commit.",
  settledBy: "operator",
  *check({ submission }) {
    const { evidence } = submission;
    if (!evidence) return;
    for (const side of ["base", "head"] as const) {
      const { tree } = submission[side];
      const runs = evidence.suites.flatMap((suite) => runsOf(suite, side));
      const other = [evidence[`${side}Tree`], ...runs.map((run) => run.tree)].find((each) => each !== tree);
      if (other !== undefined) yield { message: `The results for ${side} come from tree ${other}, not from ${tree}.` };
    }
  },
};
