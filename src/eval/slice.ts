import { randomUUID } from "node:crypto";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Stage } from "../../gate/schema/finding.ts";
import { Gathered, type GatherOptions, gatherCases } from "./gather.ts";
import { DEFAULT_SEED, manifestFor } from "./manifest.ts";
import { isSound, type Score, scoreOf } from "./score.ts";

const FILE = "eval-slice.json";

/**
 * Decides the stored quick slice afresh, with one stage off or none. It runs no test unless the data folder holds no
 * readable slice. A slice is stored only if it is sound, so a passing fault of the machine is not remembered.
 */
export async function runStoredSlice(options: GatherOptions & { without: Stage | null }): Promise<Score> {
  const { dataDirectory, without } = options;
  const stored = await readSlice(dataDirectory).catch(() => null);
  const slice = stored ?? (await gatherCases(manifestFor(DEFAULT_SEED, true), options));
  const score = scoreOf(slice, without);
  if (!stored && isSound(score)) await storeSlice(dataDirectory, slice);
  return score;
}

const readSlice = async (directory: string): Promise<Gathered[]> =>
  Gathered.array().parse(JSON.parse(await readFile(join(directory, FILE), "utf8")));

async function storeSlice(directory: string, slice: Gathered[]): Promise<void> {
  await mkdir(directory, { recursive: true });
  const draft = join(directory, `${FILE}.${randomUUID()}`);
  await writeFile(draft, JSON.stringify(slice));
  await rename(draft, join(directory, FILE));
}
