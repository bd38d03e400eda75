import { settlerOf } from "../../gate/rule.ts";
import type { RuleText } from "../../gate/stages.ts";
import { whoSettles } from "./wording.ts";

const EFFECTS = { reject: "Rejects.", escalate: "Escalates.", note: "Only notes." } as const;

/** How a rule behaves, in a few short sentences. */
export function traitsOf({ effect, needsRuns, locked, boundary }: RuleText): string {
  const traits = [
    EFFECTS[effect],
    needsRuns && "Needs test runs, so `scan` leaves it out.",
    locked && "No policy or waiver changes it.",
    boundary && "Unless a person approves it, a hit is remembered by `intent/reentry`.",
  ];
  return traits.filter(Boolean).join(" ");
}

export const explanationOf = (rule: RuleText): string =>
  [
    `${rule.summary} ${traitsOf(rule)}`,
    rule.detail,
    `To settle (${whoSettles(settlerOf(rule), [])}): ${rule.settle}`,
  ].join("\n\n");
