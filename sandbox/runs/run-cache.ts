import { randomUUID } from "node:crypto";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Run } from "../../gate/schema/evidence.ts";
import { entriesByAge } from "../isolation/folders.ts";

const MOST_RUNS = 200;

/** Whole-suite runs of base trees. */
export class RunCache {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  async get(key: string): Promise<Run | null> {
    try {
      return { ...Run.parse(JSON.parse(await readFile(join(this.#folder, key), "utf8"))), cached: true };
    } catch {
      return null;
    }
  }

  async put(key: string, run: Run): Promise<void> {
    await mkdir(this.#folder, { recursive: true });
    const draft = join(this.#folder, randomUUID());
    await writeFile(draft, JSON.stringify(run));
    await rename(draft, join(this.#folder, key));
    for (const { path } of (await entriesByAge(this.#folder)).slice(MOST_RUNS)) await rm(path, { force: true });
  }
}
