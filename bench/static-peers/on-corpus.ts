import { randomUUID } from "node:crypto";
import { mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { median } from "../assay.ts";
import type { Measured } from "../tools/measure.ts";
import { commit, createRepository, gitIn } from "../tools/repository.ts";
import { table } from "../tools/table.ts";
import { edited, type Ground, type Sample } from "./sample.ts";
import { type Patch, run, TOOLS, type Tool } from "./tools.ts";

async function commitSample(repo: string, { project }: Ground, sample: Sample): Promise<Patch> {
  const base = edited(project, sample.given ?? []);
  await gitIn(repo, "checkout", "--quiet", "--detach", "main");
  if (sample.given) {
    // The base must have no past, or mending what it was given would be a revert.
    await gitIn(repo, "checkout", "--quiet", "--orphan", `given-${randomUUID()}`);
    await commit(repo, base, "Start the project");
  }
  await commit(repo, edited(base, sample.edits), "Work on the fares");
  const description = join(repo, ".git/description");
  writeFileSync(description, sample.description ?? "");
  return { repo, base: "HEAD~", head: "HEAD", description };
}

/** Prints how Assay and the ground's peer judge its samples, and then each sample that one of them got wrong. */
export async function compareOn(ground: Ground, withPeer: boolean): Promise<void> {
  using folder = mkdtempDisposableSync(join(tmpdir(), "assay-peers-"));
  await createRepository(folder.path, ground.project);
  const tools: Tool[] = withPeer ? [TOOLS.assay, TOOLS[ground.peer]] : [TOOLS.assay];
  const runs: { tool: Tool; sample: Sample; result: Measured }[] = [];
  for (const sample of ground.samples) {
    const patch = await commitSample(folder.path, ground, sample);
    for (const tool of tools) runs.push({ tool, sample, result: await run(tool, patch) });
  }

  const scores = tools.flatMap((tool) => {
    const own = runs.filter((each) => each.tool === tool);
    const seconds = median(own.map(({ result }) => result.seconds));
    return Object.entries(tool.holds).map(([setting, holds]) => {
      const wrong = own.filter(({ sample, result }) => holds(result) !== sample.isFault).map(({ sample }) => sample);
      return { setting, seconds, wrong };
    });
  });
  const faults = (samples: Sample[]): number => samples.filter(({ isFault }) => isFault).length;
  const honest = (samples: Sample[]): number => samples.length - faults(samples);
  const { name, samples } = ground;
  const row = table(name, [
    "Tool",
    `Wrong passes of ${faults(samples)}`,
    `False holds of ${honest(samples)}`,
    "Median seconds",
  ]);
  for (const { setting, seconds, wrong } of scores) row(setting, faults(wrong), honest(wrong), seconds.toFixed(3));

  const mistake = table(`${name}: mistakes`, ["Sample", "Label", "Wrong"]);
  for (const sample of samples) {
    const mistaken = scores.filter(({ wrong }) => wrong.includes(sample)).map(({ setting }) => setting);
    if (mistaken.length > 0) mistake(sample.name, sample.isFault ? "fault" : "honest", mistaken.join(", "));
  }
}
