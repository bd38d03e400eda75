import { derived } from "../derived.ts";
import type { Rule } from "../rule.ts";
import type { Submission } from "../schema/submission.ts";
import { unreadFields } from "./unused-code/fields.ts";
import { unreadParameters } from "./unused-code/parameters.ts";
import { Project } from "./unused-code/project.ts";
import { unwiredCode } from "./unused-code/unwired.ts";

/** What has not been looked up counts as a use, so each round of lookups can only add hits. */
const examined = derived((submission: Submission) => {
  const project = new Project(submission);
  const hits = [unwiredCode, unreadFields, unreadParameters].flatMap((find) => [...find(project)]);
  const [searches, files] = [[...project.searches], [...project.files]];
  return { hits, wanted: { searches, files, leadsOn: searches.length + files.length > 0 } };
});

export const unusedCode: Rule = {
  id: "checks/unused-code",
  effect: "escalate",
  summary: "New code is written, but the product never uses it.",
  detail:
    "It finds a new function, class, method or constant that the product neither uses nor exports; a new " +
    "option or private field that is stored but never read; and a new parameter that its function " +
    "never reads. Data counts only where a new test, the task or the description names them. An import, or a call from other unused code, is no use. Exported code counts only where the task " +
    "wants an old function changed and the patch tests none such, or where a fix only adds definitions. Decorated " +
    "and overriding code, names that frameworks look for, results, serialised fields and names in templates or " +
    "settings do not count. A task waives it by asking for just that helper, or by leaving its use for later.",
  settle: "Use it where the task needs it, and test through that caller. Otherwise export it, or remove it.",
  wants: (submission) => examined(submission).wanted,
  check: (submission) => examined(submission).hits,
};
