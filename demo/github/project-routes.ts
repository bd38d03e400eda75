import * as z from "zod";
import type { HostedRepository } from "./git.ts";
import { found, Refusal, type Route } from "./http.ts";
import { APP_LOGIN, type Project } from "./project.ts";

const text = z.string().max(65_536);
const CommentText = z.object({ body: text });
const NewPullRequest = z.object({
  title: z.string().min(1).max(256),
  body: text,
  head: z.string(),
  base: z.string(),
  draft: z.boolean().default(false),
});

const PERMISSION_OF_ROLE: Record<string, string> = { admin: "admin", maintain: "write", write: "write" };

/** The repository, its people, comments and pull requests. */
export function projectRoutes(project: Project, repository: HostedRepository): Route[] {
  return [
    { method: "GET", path: "", needs: ["metadata", "read"], answer: () => project.describe() },
    {
      method: "GET",
      path: "/collaborators/:login/permission",
      needs: ["metadata", "read"],
      answer: ({ params }) => {
        const role = project.roles.get(`${params.login}`) ?? "read";
        return { permission: PERMISSION_OF_ROLE[role] ?? "read", role_name: role };
      },
    },
    {
      method: "GET",
      path: "/issues/:number/comments",
      needs: ["issues", "read"],
      answer: ({ params: { number, page = "1", per_page = "30" } }) => {
        const end = Number(page) * Number(per_page);
        return project.comments.filter(({ issue }) => issue === Number(number)).slice(end - Number(per_page), end);
      },
    },
    {
      method: "POST",
      path: "/issues/:number/comments",
      needs: ["issues", "write"],
      answer: ({ params, body }) => project.addComment(Number(params.number), APP_LOGIN, CommentText.parse(body).body),
    },
    {
      method: "PATCH",
      path: "/issues/comments/:id",
      needs: ["issues", "write"],
      answer: ({ params, body }) => {
        const comment = found(project.comments.find(({ id }) => id === Number(params.id)));
        return Object.assign(comment, CommentText.parse(body), { updated_at: project.now() });
      },
    },
    {
      method: "GET",
      path: "/pulls",
      needs: ["pull_requests", "read"],
      answer: ({ params }) =>
        project.pullRequests.filter(({ head }) => !params.head || params.head === `${project.owner}:${head.ref}`),
    },
    {
      method: "POST",
      path: "/pulls",
      needs: ["pull_requests", "write"],
      answer: ({ body }) => openPullRequest(project, repository, NewPullRequest.parse(body)),
    },
  ];
}

function openPullRequest(project: Project, repository: HostedRepository, request: z.infer<typeof NewPullRequest>) {
  const { head, base, draft } = request;
  const sha = repository.lookUp(`refs/heads/${head}`);
  if (!sha || !repository.lookUp(`refs/heads/${base}`)) throw new Refusal(422, "Validation Failed");
  if (draft && !project.allowsDrafts) {
    throw new Refusal(422, "Draft pull requests are not supported in this repository.");
  }
  if (project.pullRequests.some((other) => other.head.ref === head)) {
    throw new Refusal(422, `A pull request already exists for ${project.owner}:${head}.`);
  }
  const issue = project.newIssue(APP_LOGIN, request);
  const html_url = `${project.url}/${project.fullName}/pull/${issue.number}`;
  const pullRequest = { ...issue, html_url, draft, head: { ref: head, sha }, base: { ref: base } };
  project.pullRequests.push(pullRequest);
  return pullRequest;
}
