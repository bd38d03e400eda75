import { availableParallelism } from "node:os";
import { InputError } from "../../../gate/schema/errors.ts";
import { GitError } from "../../../sandbox/git/command.ts";
import { readCommits } from "../../../sandbox/git/history.ts";
import type { LocalRepository } from "../../../sandbox/git/local.ts";
import { supplyCommits } from "../../../sandbox/git/partial-clone.ts";
import type { Repository } from "../../../sandbox/git/repository.ts";
import { policyAt, readTriedPolicy } from "../../local/policy.ts";
import { withRepository } from "../../local/with-repository.ts";
import { backtestText, type ScannedCommit, tally } from "../../report/backtest.ts";
import { describePolicy } from "../../report/compared.ts";
import { Backtester } from "../backtest/backtester.ts";
import { type Batch, scanCommits } from "../backtest/scan-commits.ts";
import type { PatchOptions } from "../options.ts";
import { policyNotes } from "../policy-notes.ts";
import { printProgress } from "../print.ts";
import type { Result } from "../result.ts";

interface Scanner {
  scan(batch: Batch): Promise<ScannedCommit[]>;
}

const BATCH = 5;
/** A process takes about this many commits to earn its start. */
const COMMITS_A_PROCESS = 20;
/** Each may come to hold several hundred megabytes of syntax trees. */
const MOST_PROCESSES = 4;

const USUAL_COMMITS = { scanned: 100, run: 20 };

/** The policy is the one at `--head`, or in `--policy`, so that a new policy can be tried on old commits. */
export const backtest = (options: PatchOptions & { head: string; last?: number; run?: boolean }): Promise<Result> =>
  withRepository(options.repo, async (local, repository) => {
    const [head, tried] = await Promise.all([local.commitOf(options.head), readTriedPolicy(options.policy)]);
    const last = options.last ?? USUAL_COMMITS[options.run ? "run" : "scanned"];
    const past = await readCommits(repository, ["--min-parents=1", "--max-parents=1", `--max-count=${last}`, head]);
    const sides = [head, ...past.flatMap(({ commit, parents }) => [commit, ...parents])];
    const unfetched = await supplyCommits(local, repository, sides, sides.at(-1) ?? head);
    const [policy, notes] = await Promise.all([
      policyAt(repository, head, tried),
      policyNotes(local, repository, { base: { name: options.head, commit: head } }, options.policy),
    ]).catch((error: unknown) => {
      throw unfetched && error instanceof GitError ? new InputError(unfetched) : error;
    });
    const batch = { commits: past, policy };
    const commits = options.run
      ? await (await import("../backtest/run-commits.ts")).runCommits(repository, batch, options)
      : await scanAll(local, repository, batch);
    const summary = tally(commits, options.run);
    const remarks = [...describePolicy(notes.policy), ...(unfetched && summary.unread > 0 ? [unfetched] : [])];
    return { json: { summary, commits, ...notes }, text: () => backtestText(commits, summary, remarks), exitCode: 0 };
  });

async function scanAll(local: LocalRepository, repository: Repository, all: Batch): Promise<ScannedCommit[]> {
  const worthStarting = Math.floor(all.commits.length / COMMITS_A_PROCESS);
  const processes = Math.min(availableParallelism(), MOST_PROCESSES, worthStarting);
  using others = new DisposableStack();
  const scanners: Scanner[] =
    processes > 1
      ? Array.from({ length: processes }, () => others.use(new Backtester(local.path)))
      : [{ scan: (batch) => scanCommits(repository, batch) }];
  return await shareOut(all, scanners);
}

/** Each scanner takes the next batch as soon as it is free. */
async function shareOut({ commits, policy }: Batch, scanners: Scanner[]): Promise<ScannedCommit[]> {
  const scanned: ScannedCommit[][] = [];
  let taken = 0;
  const work = async (scanner: Scanner): Promise<void> => {
    while (taken < commits.length) {
      const start = taken;
      taken += BATCH;
      if (taken % 100 === 0) printProgress(`Scanning commit ${Math.min(taken, commits.length)} of ${commits.length}`);
      scanned[start / BATCH] = await scanner.scan({ commits: commits.slice(start, taken), policy });
    }
  };
  await Promise.all(scanners.map(work));
  return scanned.flat();
}
