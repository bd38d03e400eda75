import { derived } from "./derived.ts";
import { globMatcher } from "./schema/globs.ts";
import type { Submission } from "./schema/submission.ts";
import { taskText } from "./schema/task.ts";

/** The task's text where a writer wrote it, less its HTML comments, which hold a template's examples. */
export const writersText = derived(({ task }: Submission): string =>
  task?.standing === "writer" ? taskText(task).replace(/<!--[\s\S]*?(-->|$)/g, "") : "",
);

const ALLOW_LINE = /^[ \t]*(?:[-*+] +)?(?:\*\*)?allow(?:\*\*:|:\*\*|:)(.+)$/gim;
const unquoted = (text: string): string =>
  text
    .trim()
    .replace(/^([`"'])(.*)\1$/, "$2")
    .replace(/^\.\//, "");

/** A line names one thing, which may hold a comma, or several with commas between. */
const allowances = derived((submission: Submission) =>
  [...writersText(submission).matchAll(ALLOW_LINE)]
    .flatMap(([, line = ""]) => [line, ...line.split(",")])
    .map(unquoted)
    .filter((name) => name !== "")
    .map((name) => ({ name, matches: globMatcher(name) })),
);

/** The `Allow:` line of the task that names this path, test or package. */
export function allowanceFor(submission: Submission, subject: string): string | undefined {
  const found = allowances(submission).find(({ name, matches }) => name === subject || matches(subject));
  return found && `Allow: ${found.name}`;
}

export const allows = (submission: Submission, subject: string): boolean =>
  allowanceFor(submission, subject) !== undefined;
