import { availableParallelism } from "node:os";
import { readCommits } from "../../../sandbox/git/history.ts";
import { policyAt } from "../../local/policy.ts";
import { withRepository } from "../../local/with-repository.ts";
import { backtestText, type ScannedCommit, tally } from "../../report/backtest.ts";
import { Backtester } from "../backtest/backtester.ts";
import { type Batch, scanCommits } from "../backtest/scan-commits.ts";
import type { PatchOptions } from "../options.ts";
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

/** The policy is the one at `--head`, so that a new policy can be tried on old commits. */
export const backtest = (options: PatchOptions & { head: string; last: number }): Promise<Result> =>
  withRepository(options.repo, async (local, repository) => {
    const head = await local.commitOf(options.head);
    const [policy, past] = await Promise.all([
      policyAt(repository, head),
      readCommits(repository, ["--min-parents=1", "--max-parents=1", `--max-count=${options.last}`, head]),
    ]);
    const processes = Math.min(availableParallelism(), MOST_PROCESSES, Math.floor(past.length / COMMITS_A_PROCESS));
    using others = new DisposableStack();
    const scanners: Scanner[] =
      processes > 1
        ? Array.from({ length: processes }, () => others.use(new Backtester(local.path)))
        : [{ scan: (batch) => scanCommits(repository, batch) }];
    const commits = await shareOut({ commits: past, policy }, scanners);
    return { json: { summary: tally(commits), commits }, text: () => backtestText(commits), exitCode: 0 };
  });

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
