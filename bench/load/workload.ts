import { createHmac, randomUUID } from "node:crypto";
import { issueTaskId } from "../../src/github/issue-tasks.ts";
import type { Opening, TaskEvent } from "../../src/trail/events.ts";
import type { Tip, Trail } from "../../src/trail/trail.ts";

export const REPOSITORIES = 50;
const INSTALLATIONS = 10;
const MAINTAINER = { login: "maintainer", type: "User" };
/** A real comment's payload is about this long. */
const PADDING = "x".repeat(8000);

/** An issue with a stopped task, and the one delivery that declines it. */
export interface Case {
  guid: string;
  task: string;
  repository: string;
  repositoryId: number;
  installation: number;
  number: number;
}

export function makeCases(count: number): Case[] {
  return Array.from({ length: count }, (_, index) => {
    const repositoryId = (index % REPOSITORIES) + 1;
    const number = Math.floor(index / REPOSITORIES) + 1;
    const place = { repository: `load/repository-${repositoryId}`, installation: (repositoryId % INSTALLATIONS) + 1 };
    return { guid: randomUUID(), task: issueTaskId(repositoryId, number), repositoryId, number, ...place };
  });
}

/** Leaves the task at rest, so that nothing but its delivery will wake it. */
export async function seed(trail: Trail, { task, repository, guid: _, ...where }: Case): Promise<void> {
  const opening: Opening = {
    repository,
    place: { kind: "issue", ...where, baseBranch: "main", delivery: "seed" },
    by: MAINTAINER.login,
    author: { kind: "worker", name: "assay", outsider: false },
    base: "0".repeat(40),
    task: { title: "Mend the sum", body: "", comments: [], author: MAINTAINER.login, standing: "writer" },
    given: null,
  };
  const events: TaskEvent[] = [
    { type: "opened", opening, exact: await trail.putBlob(JSON.stringify(opening)) },
    { type: "stopped", by: MAINTAINER.login },
    { type: "reported" },
  ];
  let tip: Tip = { task, repository };
  for (const event of events) tip = (await trail.append(tip, event)) ?? tip;
}

export function requestFor(
  { guid, repository, repositoryId, installation, number }: Case,
  secret: string,
): RequestInit {
  const body = JSON.stringify({
    action: "created",
    installation: { id: installation },
    repository: { id: repositoryId, full_name: repository, default_branch: "main", description: PADDING },
    sender: MAINTAINER,
    issue: { number, title: "Mend the sum", body: "", user: MAINTAINER, updated_at: "2027-01-01T00:00:00Z" },
    comment: { id: number, body: "/assay decline not wanted" },
  });
  const headers = {
    "content-type": "application/json",
    "x-github-event": "issue_comment",
    "x-github-delivery": guid,
    "x-hub-signature-256": `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`,
  };
  return { method: "POST", headers, body };
}
