import type { Policy } from "../../../gate/schema/policy.ts";
import type { Task } from "../../../gate/schema/task.ts";
import type { Session } from "../access.ts";
import { statusOf } from "../failures.ts";
import { paged } from "../pages.ts";
import { isSameAccount, standingOf } from "../people.ts";
import type { PullRequest } from "./pull-request.ts";

/** GitHub links nothing in a comment or in code, which is where templates keep their examples. */
const UNLINKED = /<!--.*?(?:-->|$)|(```|~~~).*?(?:\1|$)|`[^`\n]*`/gs;
const KEYWORD = String.raw`\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?[ \t]+`;
const REPOSITORY = String.raw`[\w.-]+/[\w.-]+`;
const BEFORE_NUMBER = String.raw`GH-|(?<named>${REPOSITORY})?#|https?://[^\s/]+/(?<linked>${REPOSITORY})/issues/`;
const CLOSES = new RegExp(String.raw`${KEYWORD}(?:${BEFORE_NUMBER})(?<number>\d{1,9})\b`, "gi");

const MOST_ISSUES = 10;
/** Unknown, or deleted. */
const NO_SUCH_ISSUE = new Set<number | undefined>([404, 410]);

/** The issues of this repository that a description says it closes. */
export function issuesClosedBy(body: string | null, { owner, repo }: Session["repo"]): number[] {
  const here = `${owner}/${repo}`.toLowerCase();
  const numbers = [...(body ?? "").replace(UNLINKED, "\n").matchAll(CLOSES)]
    .filter(({ groups }) => (groups?.named ?? groups?.linked ?? here).toLowerCase() === here)
    .map(({ groups }) => Number(groups?.number));
  return [...new Set(numbers)];
}

export async function openPullRequestFor({ api, repo }: Session, issue: number): Promise<number | null> {
  for await (const { number, body } of paged((paging) => api.pulls.list({ ...repo, state: "open", ...paging }))) {
    if (issuesClosedBy(body, repo).includes(issue)) return number;
  }
  return null;
}

/** A task can waive checks, so citing a writer's issue is not enough: the author is a writer, or was assigned it. */
export async function taskOf(
  session: Session,
  policy: Policy,
  pull: PullRequest,
  authorWrites: boolean,
): Promise<Task | null> {
  if (pull.base.ref !== pull.base.repo.default_branch) return null;
  for (const number of issuesClosedBy(pull.body, session.repo).slice(0, MOST_ISSUES)) {
    const issue = await readIssue(session, number);
    if (!issue?.user || issue.pull_request) continue;
    const entrusted = authorWrites || issue.assignees?.some((assignee) => isSameAccount(assignee, pull.user));
    if (!entrusted || (await standingOf(session, policy, issue.user)) !== "writer") continue;
    return { title: issue.title, body: issue.body ?? "", comments: [], author: issue.user.login, standing: "writer" };
  }
  return null;
}

async function readIssue({ api, repo }: Session, number: number) {
  try {
    return (await api.issues.get({ ...repo, issue_number: number })).data;
  } catch (error) {
    if (NO_SUCH_ISSUE.has(statusOf(error))) return null;
    throw error;
  }
}
