import * as z from "zod";

/** What re-entry is recognised by. It holds no text, only hashes. */
export const Fingerprint = z.object({ objective: z.array(z.string()), patch: z.array(z.string()) });
export type Fingerprint = z.infer<typeof Fingerprint>;

/** An earlier task that was stopped: by a person's decline, or by a finding that no person approved. */
export const Boundary = z.object({
  task: z.string(),
  kind: z.enum(["declined", "finding"]),
  reason: z.string(),
  author: z.string(),
  outsider: z.boolean(),
  /** The branch or task that it was on, whose own next draft is exempt. */
  line: z.string(),
  at: z.string(),
  fingerprint: Fingerprint,
});
export type Boundary = z.infer<typeof Boundary>;
