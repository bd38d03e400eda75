import { measure, medianOf } from "../tools/measure.ts";
import { table } from "../tools/table.ts";
import { assay, type Contender, checkoutEnvironment, type Judged, type Work } from "./contenders.ts";
import type { RunnerName } from "./corpus.ts";

const BARE: Record<RunnerName, string> = { pytest: "pytest --quiet", vitest: "node_modules/.bin/vitest run" };
const ROUNDS = 3;
/** What takes longer is timed once, since noise is a small part of it. */
const LONG_SECONDS = 5;

/** Every contender gets a first run to fill its caches. A long one, which has none to fill, is taken as it is. */
async function timed(run: () => Promise<Judged>, first: Judged, hasCaches: boolean): Promise<Judged> {
  if (first.seconds < LONG_SECONDS) return medianOf(ROUNDS, run);
  return hasCaches ? run() : first;
}

async function bare(work: Work, command = BARE[work.runner]): Promise<Judged> {
  const run = await measure(["sh", "-c", command], { cwd: work.repo, env: checkoutEnvironment(work) });
  return { ...run, holds: run.exitCode === 0 ? [] : [`exit code ${run.exitCode}`] };
}

/** Returns what times one patch, and prints its rows. */
export function timesTable(): (
  suite: string,
  work: Work,
  contenders: Contender[],
  bareCommand?: string,
) => Promise<void> {
  const row = table("Times", ["Suite", "Run", "Seconds", "Warm check ÷ this", "Verdict"]);
  return async (suite, work, contenders, bareCommand) => {
    const cold = await assay.judge(work);
    const warm = await medianOf(ROUNDS, () => assay.judge(work));
    const show = (name: string, { seconds, holds }: Judged): void => {
      const figures = [seconds, warm.seconds / seconds].map((figure) => figure.toFixed(2));
      row(suite, name, ...figures, [...new Set(holds)].join(", ") || "passes");
    };
    show("Assay, first check", cold);
    show("Assay, warm check", warm);
    show("Bare suite", await timed(() => bare(work, bareCommand), await bare(work, bareCommand), true));
    for (const { name, judge } of contenders.filter((each) => each !== assay && each.runners.includes(work.runner)))
      show(name, await timed(() => judge(work), await judge(work), false));
  };
}
