import pLimit from "p-limit";
import { scan } from "../../../gate/decide.ts";
import type { Policy } from "../../../gate/schema/policy.ts";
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
    const commits = await pLimit(COMMITS_AT_ONCE).map(past, (commit, index) => {
      if (index % 100 === 99) printProgress(`Scanning commit ${index + 1} of ${past.length}`);
      return scanCommit(repository, commit, policy);
    });
    return { json: { summary: tally(commits), commits }, text: () => backtestText(commits), exitCode: 0 };
  });

async function scanCommit(
  repository: Repository,
  { commit, tree, parents, message }: Commit,
  policy: Policy,
): Promise<ScannedCommit> {
  const submission = await snapshot(repository, {
    base: await repository.resolve(parents[0] ?? ""),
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
  return { sha: commit, subject: message.split("\n", 1)[0] ?? "", findings: scan(submission).findings };
}
