import * as z from "zod";

/** What was asked for, frozen when it was triggered. */
export const Task = z.object({
  title: z.string(),
  body: z.string(),
  comments: z.array(z.object({ author: z.string(), body: z.string() })),
  author: z.string(),
  /** Only a `writer`, a human with write access, can waive. An `agent` is one that the policy lists. */
  standing: z.enum(["writer", "agent", "outsider"]),
});
export type Task = z.infer<typeof Task>;

export const taskText = (task: Task | null): string => (task ? `${task.title}\n\n${task.body}`.trim() : "");

export const Requirement = z.object({ id: z.string(), text: z.string() });
export type Requirement = z.infer<typeof Requirement>;
