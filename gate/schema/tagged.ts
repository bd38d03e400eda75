import * as z from "zod";

/** Strongest first. */
export const TAGS = ["verified", "observed-once", "asserted", "unknown", "demo"] as const;
export const Tag = z.enum(TAGS);
export type Tag = z.infer<typeof Tag>;

export const Tagged = z.object({
  value: z.union([z.string(), z.number(), z.boolean(), z.null()]),
  tag: Tag,
  source: z.string(),
  at: z.string(),
});
export type Tagged = z.infer<typeof Tagged>;

/** One step of the kernel's argument that a patch may be published. */
export const ArgumentNode = z.object({
  id: z.string(),
  kind: z.enum(["fact", "assumption", "unknown", "conclusion"]),
  statement: z.string(),
  holds: Tagged,
  premises: z.array(z.string()),
});
export type ArgumentNode = z.infer<typeof ArgumentNode>;
