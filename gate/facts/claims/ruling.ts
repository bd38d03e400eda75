import type { JudgedClaim } from "../../schema/claim.ts";
import type { Span } from "../../schema/finding.ts";
import type { Tagged } from "../../schema/tagged.ts";

/** How judging a claim came out. Rules pick their findings by this; reports show the coarser status. */
export const STATUSES = {
  verified: "verified",
  refuted: "refuted",
  /** Its quote is not in the bytes. */
  fabricated: "refuted",
  /** It was evaluated, and what code found neither shows nor refutes it. */
  doubtful: "unverified",
  /** It would verify, but the adversary objected or gave no answer. */
  objected: "unverified",
  /** It could not be evaluated. */
  open: "unverified",
} as const satisfies Record<string, JudgedClaim["status"]>;

export interface Ruling {
  outcome: keyof typeof STATUSES;
  reason: string;
  span?: Span;
  /** What code read, where that says more than true or false. */
  value?: Tagged["value"];
  /** Set when it rests on test runs: the fewest that any part of it was seen in. */
  runs?: number;
}

export type Details = Omit<Ruling, "outcome" | "reason">;

export const ruling = (outcome: Ruling["outcome"], reason: string, details: Details = {}): Ruling => ({
  outcome,
  reason,
  ...details,
});
