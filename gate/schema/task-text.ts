import type { Task } from "./task.ts";

export const taskText = (task: Task): string => `${task.title}\n\n${task.body}`.trim();
