import type { Rule } from "../../rule.ts";
import { blocks } from "../../schema/finding.ts";
import { argumentOf } from "../argument.ts";
import { flawsIn } from "../checker.ts";
import { CONDITIONS } from "../conditions.ts";
import type { KernelInput } from "../input.ts";
import { unshownRequirements } from "./requirements.ts";

function isAlreadyHeld(input: KernelInput): boolean {
  const others = [...CONDITIONS.map(({ rule }) => rule), unshownRequirements];
  return input.findings.some(blocks) || others.some((rule) => [...rule.check(input)].length > 0);
}

export const unsoundArgument: Rule<KernelInput> = {
  id: "kernel/argument",
  effect: "escalate",
  locked: true,
  summary: "The argument for publishing does not hold",
  detail:
    "The last check before PASS. Every premise must be true and `verified` or `observed-once`, none may be contradicted, and no conclusion may be stronger than its weakest premise. It stays silent when another finding already holds the patch.",
  settle: "A maintainer checks the named premises and approves.",
  settledBy: "operator",
  *check(input) {
    const flaws = isAlreadyHeld(input) ? [] : flawsIn(argumentOf(input));
    if (flaws.length > 0) yield { message: `The argument for publishing does not hold: ${flaws.join("; ")}.` };
  },
};
