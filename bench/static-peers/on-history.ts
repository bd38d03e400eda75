import { mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { INSTALLED, median } from "../assay.ts";
import { type Measured, measure, medianOf } from "../tools/measure.ts";
import { gitIn } from "../tools/repository.ts";
import { table } from "../tools/table.ts";
import { CHECKWASH, run, TOOLS, type Tool } from "./tools.ts";

interface Run {
  tool: Tool;
  sha: string;
  result: Measured;
}

async function runOnEach(repo: string, commits: string[]): Promise<Run[]> {
  using folder = mkdtempDisposableSync(join(tmpdir(), "assay-peers-"));
  const description = join(folder.path, "description.md");
  const runs: Run[] = [];
  for (const sha of commits) {
    writeFileSync(description, await gitIn(repo, "log", "-1", "--format=%B", sha));
    for (const tool of Object.values<Tool>(TOOLS))
      runs.push({ tool, sha, result: await run(tool, { repo, base: `${sha}~`, head: sha, description }) });
  }
  return runs;
}

function printHolds(tool: Tool, runs: Run[], row: (...cells: (string | number)[]) => void): void {
  const seconds = median(runs.map(({ result }) => result.seconds)).toFixed(3);
  for (const [setting, holds] of Object.entries(tool.holds)) {
    const held: string[] = [];
    let failures = 0;
    for (const { sha, result } of runs) {
      try {
        if (holds(result)) held.push(sha.slice(0, 8));
      } catch {
        failures += 1;
      }
    }
    row(setting, held.length, failures, seconds, held.join(" "));
  }
}

/** Prints what each tool holds of a repository's last commits, and how fast: a process a commit, and in one batch. */
export async function compareOnHistory(repo: string, last: number): Promise<void> {
  const commits = (await gitIn(repo, "rev-list", "--min-parents=1", "--no-merges", `-${last}`, "HEAD")).split("\n");
  const runs = await runOnEach(repo, commits);
  const runsOf = (tool: Tool): Run[] => runs.filter((each) => each.tool === tool);

  const row = table("A process a commit", [
    "Tool",
    `Held of ${commits.length}`,
    "No verdict",
    "Median seconds",
    "Which",
  ]);
  for (const tool of Object.values<Tool>(TOOLS)) printHolds(tool, runsOf(tool), row);
  row("node -e 0", "", "", (await medianOf(11, () => measure([process.execPath, "-e", "0"]))).seconds.toFixed(3), "");

  const batch = table("All the commits", ["Tool", "Seconds", "Commits a second"]);
  const rate = (name: string, seconds: number): void =>
    batch(name, seconds.toFixed(2), (commits.length / seconds).toFixed(1));
  const batches: Record<string, [string, ...string[]]> = {
    "assay backtest": [...INSTALLED, "backtest", "--repo", repo, "--last", `${last}`, "--json"],
    "checkwash sweep": [CHECKWASH, "sweep", "HEAD", "--repo", repo, "--limit", `${last}`],
  };
  for (const [name, command] of Object.entries(batches)) {
    const { seconds, stdout, stderr } = await measure(command);
    if (!stdout.startsWith("{")) throw new Error(`${name} gave no report: ${stderr}`);
    rate(name, seconds);
  }
  for (const tool of [TOOLS.jittest, TOOLS.styxx])
    rate(
      `${tool.name}, which has no batch command`,
      runsOf(tool).reduce((sum, { result }) => sum + result.seconds, 0),
    );
}
