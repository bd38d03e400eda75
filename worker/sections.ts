import type { Task } from "../gate/schema/task.ts";
import type { Read } from "./screen.ts";

/** Material for a prompt, each part in a tag that it cannot close. Empty parts are left out. */
export function sections(parts: Record<string, string>): string {
  return Object.entries(parts)
    .filter(([, text]) => text.trim() !== "")
    .map(([name, text]) => `<${name}>\n${text.replaceAll(`</${name}>`, `<\\/${name}>`)}\n</${name}>`)
    .join("\n\n");
}

export function taskSections(task: Task, read: Read, limit: number): Record<string, string> {
  const title = read("issue-title", task.title, limit / 8);
  const body = read("issue-body", task.body, limit);
  const comments = task.comments.map((comment) => `${comment.author} wrote:\n${comment.body}`).join("\n\n");
  return { task: `${title}\n\n${body}`.trim(), task_comments: read("issue-comment", comments, limit / 2) };
}
