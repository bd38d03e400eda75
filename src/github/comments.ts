import type { RestEndpointMethodTypes } from "@octokit/rest";
import type { Session } from "./access.ts";
import { paged } from "./pages.ts";

type Comment = RestEndpointMethodTypes["issues"]["listComments"]["response"]["data"][number];

export const commentsOn = ({ api, repo }: Session, issue: number): AsyncGenerator<Comment> =>
  paged((paging) => api.issues.listComments({ ...repo, issue_number: issue, ...paging }));

/** Makes the App's one comment of this name say `text`. */
export async function showComment(session: Session, issue: number, name: string, text: string): Promise<void> {
  const { api, repo, appId } = session;
  const marker = `<!-- assay:${name} -->`;
  const body = `${marker}\n${text}`;
  for await (const comment of commentsOn(session, issue)) {
    // Anybody can type the marker, and an App acting for a user posts as that user.
    const ours = comment.performed_via_github_app?.id === appId && comment.user?.type === "Bot";
    if (!ours || !comment.body?.startsWith(marker)) continue;
    if (comment.body !== body) await api.issues.updateComment({ ...repo, comment_id: comment.id, body });
    return;
  }
  await api.issues.createComment({ ...repo, issue_number: issue, body });
}
