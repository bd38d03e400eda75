import { branchFor, taskOfBranch } from "../../supervisor/names.ts";
import type { TaskState } from "../../supervisor/state.ts";
import type { Supervisor } from "../../supervisor/supervisor.ts";
import type { Session } from "../access.ts";
import { isFromFork, type PullRequest } from "./pull-request.ts";

/** The drafting task whose branch a pull request comes from, if it comes from one. */
export async function draftBehind(supervisor: Supervisor, pull: PullRequest): Promise<TaskState | null> {
  const task = isFromFork(pull) ? null : await supervisor.state(taskOfBranch(pull.head.ref));
  const place = task?.opening.place;
  const isHere = place?.kind === "issue" && place.repositoryId === pull.base.repo.id;
  return task && isHere && branchFor(task) === pull.head.ref ? task : null;
}

/** True while the pull request is still exactly what the kernel permitted, aimed where it was gated. */
export async function isAsPublished({ api, repo }: Session, draft: TaskState, pull: PullRequest): Promise<boolean> {
  const { place, base } = draft.opening;
  if (place.kind !== "issue" || place.baseBranch !== pull.base.ref) return false;
  if (draft.publication) return draft.publication.commit === pull.head.sha;
  if (draft.status !== "publishing") return false;
  // GitHub can announce the pull request before the trail has recorded its commit.
  const { tree, parents } = (await api.git.getCommit({ ...repo, commit_sha: pull.head.sha })).data;
  return tree.sha === draft.drafts.at(-1)?.tree && parents.length === 1 && parents[0]?.sha === base;
}
