import pLimit from "p-limit";
import { scan } from "../../../gate/decide.ts";
import type { Revision } from "../../../gate/schema/patch.ts";
import type { Policy } from "../../../gate/schema/policy.ts";
import type { Submission } from "../../../gate/schema/submission.ts";
import { GitError } from "../../../sandbox/git/command.ts";
import { type Commit, readCommits } from "../../../sandbox/git/history.ts";
import type { Repository } from "../../../sandbox/git/repository.ts";
import { snapshot } from "../../assess/snapshot.ts";
import { backtestText, type ScannedCommit, tally } from "../../report/backtest.ts";
import { policyAt } from "../local-policy.ts";
import type { PatchOptions } from "../options.ts";
import { printProgress } from "../print.ts";
import type { Result } from "../result.ts";
import { withRepository } from "../with-repository.ts";

const COMMITS_AT_ONCE = 4;

/** The policy is the one at `--head`, so that a new policy can be tried on old commits. */
export const backtest = (options: PatchOptions & { last: number }): Promise<Result> =>
  withRepository(options.repo, async (local, repository) => {
    const head = await local.commitOf(options.head);
    const policy = await policyAt(repository, head);
    const past = await readCommits(repository, [
      "--min-parents=1",
      "--max-parents=1",
      `--max-count=${options.last}`,
      head,
    ]);
    const known = new Map(past.map(({ commit, tree }) => [commit, { commit, tree }]));
    const commits = await pLimit(COMMITS_AT_ONCE).map(past, async (commit, index) => {
      if (index % 100 === 99) printProgress(`Scanning commit ${index + 1} of ${past.length}`);
      const [parent = ""] = commit.parents;
      return scanCommit(repository, known.get(parent) ?? (await repository.resolve(parent)), commit, policy);
    });
    return { json: { summary: tally(commits), commits }, text: () => backtestText(commits), exitCode: 0 };
  });

async function scanCommit(
  repository: Repository,
  base: Revision,
  commit: Commit,
  policy: Policy,
): Promise<ScannedCommit> {
  const named = { sha: commit.commit, subject: commit.message.split("\n", 1)[0] ?? "" };
  try {
    return { ...named, findings: scan(await submissionOf(repository, base, commit, policy)).findings };
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    const message = `The commit could not be read: ${error.message}`;
    const settle = "Fetch the missing objects, or use a full clone.";
    return { ...named, unread: true, findings: [{ rule: "kernel/unchecked", effect: "escalate", message, settle }] };
  }
}

function submissionOf(
  repository: Repository,
  base: Revision,
  { commit, tree, message }: Commit,
  policy: Policy,
): Promise<Submission> {
  return snapshot(repository, {
    base,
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
