import pLimit from "p-limit";
import { scan } from "../../../gate/decide.ts";
import type { Policy } from "../../../gate/schema/policy.ts";
import type { Submission } from "../../../gate/schema/submission.ts";
import { GitError } from "../../../sandbox/git/command.ts";
import type { Commit } from "../../../sandbox/git/history.ts";
import type { Repository } from "../../../sandbox/git/repository.ts";
import { snapshot } from "../../assess/snapshot.ts";
import type { ScannedCommit } from "../../report/backtest.ts";

export interface Batch {
  commits: Commit[];
  policy: Policy;
}

/** Git reads the next commits while the gate examines one. */
const COMMITS_AT_ONCE = 4;

export const scanCommits = (repository: Repository, { commits, policy }: Batch): Promise<ScannedCommit[]> =>
  pLimit(COMMITS_AT_ONCE).map(commits, (commit) =>
    examineCommit(repository, commit, policy, async (submission) => ({ findings: scan(submission).findings })),
  );

export async function examineCommit(
  repository: Repository,
  commit: Commit,
  policy: Policy,
  judge: (submission: Submission) => Promise<Omit<ScannedCommit, "sha" | "subject">>,
): Promise<ScannedCommit> {
  const named = { sha: commit.commit, subject: commit.message.split("\n", 1)[0] ?? "" };
  try {
    return { ...named, ...(await judge(await submissionOf(repository, commit, policy))) };
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    const message = `The commit could not be read: ${error.message}`;
    const settle = "Fetch the missing objects, or use a full clone.";
    const finding = { rule: "kernel/unchecked", effect: "escalate", message, settle, settledBy: "operator" } as const;
    return { ...named, unread: true, findings: [finding] };
  }
}

async function submissionOf(
  repository: Repository,
  { commit, tree, parents: [parent = ""], message }: Commit,
  policy: Policy,
): Promise<Submission> {
  return snapshot(repository, {
    base: await repository.resolve(parent),
    head: { commit, tree },
    branch: null,
    line: commit,
    author: { kind: "other", name: "", outsider: false },
    task: null,
    description: message,
    // The message is the description, and is not read twice.
    commits: [],
    claims: [],
    policy,
  });
}
