import { hash } from "node:crypto";
import { mkdtemp, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Shared, Toolchain } from "../ecosystems/ecosystem.ts";
import { Workspace } from "../isolation/workspace.ts";
import type { Job } from "../job.ts";
import { applyLayer, harvest, type Layer } from "./layer.ts";

/** In the layer's home: the parts that it holds, a line each. */
const MADE = "made";
const NO_TREE = { id: "", files: new Map(), read: async () => null };

/** Gives an install its own copy of the shared layer, which it can only read. One that goes meanwhile costs only time. */
export const TAKE_SHARED = '[ -z "$ASSAY_SHARED" ] || cp -R "$ASSAY_SHARED"/. "$HOME"/ 2>/dev/null';

/**
 * What a toolchain builds from its own files, for all repositories. It grows by the parts that installs ask for, so
 * that none waits for more than it needs. A build sees no tree and no network: all that a repository gives is names.
 */
export async function sharedBuild(
  job: Job,
  shared: Shared,
  toolchains: Toolchain[],
  asked: string,
): Promise<Toolchain[]> {
  const { jail, layerCache, scratch, signal } = job;
  const wanted = [...new Set(asked.split("\n"))].filter(shared.isPart);
  if (wanted.length === 0) return [];
  const parts = [shared.build([]), !jail.settings.bubblewrap, toolchains.map(({ identity }) => identity)];
  const key = hash("sha256", JSON.stringify(parts));
  const old = await layerCache.get(key);
  const made = new Set(old && (await readFile(join(old.folder, "home", MADE), "utf8").catch(() => "")).split("\n"));
  const lacking = wanted.filter((part) => !made.has(part));
  if (lacking.length === 0) return shown(old);

  job.progress(`Compiling ${shared.name}, for all repositories`);
  using _running = job.activities.begin(`the build of ${shared.name}`);
  await using workspace = await Workspace.create(scratch);
  if (old) await applyLayer(old, workspace, "copy");
  const step = { command: `(\n${shared.build(lacking)}\n) >>"$HOME/${MADE}"`, directory: "." };
  const time = job.timeLimit("The install", undefined);
  const { exitCode } = await jail.run(workspace, { script: step.command, directory: ".", toolchains, time, signal });
  // The install then compiles for itself, and reports whatever is wrong.
  if (exitCode !== 0) return shown(old);
  const folder = await mkdtemp(join(scratch, "layer-"));
  const grown = await harvest(workspace, NO_TREE, { ...step, inputs: [], keeps: () => false }, folder);
  return shown(await layerCache.replace(key, grown));
}

function shown(layer: Layer | null): Toolchain[] {
  const home = layer && join(layer.folder, "home");
  return home ? [{ identity: "", mounts: [home], path: () => [], env: () => ({ ASSAY_SHARED: home }) }] : [];
}
