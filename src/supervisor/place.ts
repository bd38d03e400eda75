import * as z from "zod";

const onGitHub = { installation: z.int(), repositoryId: z.int(), number: z.int(), baseBranch: z.string() };

/** Where a task came from, and where its result goes. Only the doors look inside it. */
export const Place = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("local"), path: z.string() }),
  /** `delivery` is the webhook that started the task, so that handling it again starts no other. */
  z.object({ kind: z.literal("issue"), ...onGitHub, delivery: z.string() }),
  z.object({ kind: z.literal("pull-request"), ...onGitHub }),
]);
export type Place = z.infer<typeof Place>;
