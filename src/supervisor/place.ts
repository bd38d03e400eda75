import * as z from "zod";

/** Where a task came from, and where its result goes. Only the doors look inside it. */
export const Place = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("local"), path: z.string() }),
  z.object({ kind: z.literal("issue"), installation: z.int(), number: z.int(), baseBranch: z.string() }),
  z.object({ kind: z.literal("pull-request"), installation: z.int(), number: z.int(), baseBranch: z.string() }),
]);
export type Place = z.infer<typeof Place>;
