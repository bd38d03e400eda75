import * as z from "zod";

/** A function, because the first schema that a process builds costs milliseconds, and most scans read no claim. */
export function typedClaimSchema() {
  const requirement = z.string().optional();
  const quoted = { path: z.string().min(1), quote: z.string(), requirement };

  return z.discriminatedUnion("kind", [
    z.strictObject({ kind: z.literal("adds"), ...quoted }),
    z.strictObject({ kind: z.literal("removes"), ...quoted }),
    z.strictObject({ kind: z.literal("cites"), ...quoted }),
    z.strictObject({ kind: z.literal("fixes"), test: z.string().min(1), requirement }),
    z.strictObject({ kind: z.literal("tests-pass"), requirement }),
    z.strictObject({ kind: z.literal("only"), paths: z.array(z.string().min(1)).min(1), requirement }),
  ]);
}
