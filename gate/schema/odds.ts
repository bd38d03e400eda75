/** How often one test ran on one tree, and how many of those runs failed. */
export interface Tally {
  runs: number;
  failures: number;
}

/** An old flake is looked at many times while its runs come in, so each look must be this strict. */
export const BEYOND_CHANCE = 0.005;

function choose(n: number, k: number): number {
  let ways = 1;
  for (let step = 1; step <= k; step++) ways *= (n - k + step) / step;
  return k > n ? 0 : ways;
}

/** The chance that the head gets this many of the failures, or more, if both sides fail alike: Fisher's exact test. */
export function chanceOfWorse(base: Tally, head: Tally): number {
  const failures = base.failures + head.failures;
  let ways = 0;
  for (let atHead = head.failures; atHead <= failures; atHead++)
    ways += choose(head.runs, atHead) * choose(base.runs, failures - atHead);
  return ways / choose(base.runs + head.runs, failures);
}

/** Such a test is as good as failing. Its one pass may be a cached run from before a certificate or a date ran out. */
export const hardlyPasses = ({ runs, failures }: Tally): boolean => failures >= 0.9 * runs;
