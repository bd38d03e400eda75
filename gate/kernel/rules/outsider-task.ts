import type { Rule } from "../../rule.ts";
import type { KernelInput } from "../input.ts";

export const outsiderTask: Rule<KernelInput> = {
  id: "kernel/outsider-task",
  effect: "escalate",
  locked: true,
  summary: "The worker drafted this for a task that an outsider wrote",
  detail:
    "A pushed branch runs the repository's CI with its secrets, and no scanner can prove code harmless. So the draft waits, unless the policy says `outsider_issues: publish`. Other authors' pull requests are not affected.",
  settle: "A maintainer reads the draft and approves it.",
  *check({ submission: { author, task, policy } }) {
    const forOutsider = author.outsider || task?.standing === "outsider";
    if (author.kind === "worker" && forOutsider && policy.outsider_issues !== "publish") {
      yield { message: "Someone without write access wrote the task, so the draft waits for approval." };
    }
  },
};
