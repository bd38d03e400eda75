import * as z from "zod";
import { Span } from "./finding.ts";
import { Tagged } from "./tagged.ts";

const requirement = z.string().optional();
const quoted = { path: z.string().min(1), quote: z.string(), requirement };

export const Claim = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("adds"), ...quoted }),
  z.strictObject({ kind: z.literal("removes"), ...quoted }),
  z.strictObject({ kind: z.literal("cites"), ...quoted }),
  z.strictObject({ kind: z.literal("fixes"), test: z.string().min(1), requirement }),
  z.strictObject({ kind: z.literal("tests-pass"), requirement }),
  z.strictObject({ kind: z.literal("only"), paths: z.array(z.string().min(1)).min(1), requirement }),
]);
export type Claim = z.infer<typeof Claim>;

/** A claim after the gate has judged it. A typed claim keeps its own fields. */
export const JudgedClaim = z.object({
  kind: z.string(),
  origin: z.enum(["typed", "prose", "reader"]),
  status: z.enum(["verified", "refuted", "unverified"]),
  /** The claim in one sentence, written by code. */
  statement: z.string(),
  reason: z.string(),
  path: z.string().optional(),
  quote: z.string().optional(),
  test: z.string().optional(),
  paths: z.array(z.string()).optional(),
  requirement: z.string().optional(),
  span: Span.optional(),
  evidence: Tagged.optional(),
  /** The quote is not in the bytes. */
  fabricated: z.boolean().optional(),
});
export type JudgedClaim = z.infer<typeof JudgedClaim>;
