import { measure, medianOf } from "../tools/measure.ts";
import { table } from "../tools/table.ts";
import { assay, type Contender, checkoutEnvironment, type Judged, type Work } from "./contenders.ts";
import type { RunnerName } from "./corpus.ts";

const BARE: Record<RunnerName, string> = { pytest: "pytest --quiet", vitest: "node_modules/.bin/vitest run" };
const QUICK_ROUNDS = 3;
const QUICK_SECONDS = 2;

/** The median of `rounds`. With none given, what is quick gets three, and the rest one. */
async function timed(run: () => Promise<Judged>, rounds?: number): Promise<Judged> {
  if (rounds) return medianOf(rounds, run);
  const first = await run();
  return first.seconds < QUICK_SECONDS ? medianOf(QUICK_ROUNDS, run) : first;
}

async function bare(work: Work, command = BARE[work.runner]): Promise<Judged> {
  const run = await measure(["sh", "-c", command], { cwd: work.repo, env: checkoutEnvironment(work) });
  return { ...run, holds: run.exitCode === 0 ? [] : [`exit code ${run.exitCode}`] };
}

/** Returns what times one patch, and prints its rows. */
export function timesTable(
  rounds?: number,
): (suite: string, work: Work, contenders: Contender[], bareCommand?: string) => Promise<void> {
  const row = table("Times", ["Suite", "Run", "Seconds", "Warm check ÷ this", "Verdict"]);
  return async (suite, work, contenders, bareCommand) => {
    const cold = await assay.judge(work);
    const warm = await timed(() => assay.judge(work), rounds);
    const show = (name: string, { seconds, holds }: Judged): void => {
      const figures = [seconds, warm.seconds / seconds].map((figure) => figure.toFixed(2));
      row(suite, name, ...figures, [...new Set(holds)].join(", ") || "passes");
    };
    show("Assay, first check", cold);
    show("Assay, warm check", warm);
    // It leaves its bytecode in the checkout, as a developer's last run would have.
    if (work.runner === "pytest") await bare(work, bareCommand);
    show("Bare suite", await timed(() => bare(work, bareCommand), rounds));
    for (const { name, judge } of contenders.filter((each) => each !== assay && each.runners.includes(work.runner)))
      show(name, await timed(() => judge(work), rounds));
  };
}
