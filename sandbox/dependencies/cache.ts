import { mkdir, mkdtemp, readFile, rename, utimes } from "node:fs/promises";
import { join } from "node:path";
import { entriesByAge, removeFolder } from "../isolation/folders.ts";
import { CONTENTS_FILE, Contents, type Layer } from "./layer.ts";

/** Another process may still have a layer mounted for this long after it took it. */
const IN_USE_MS = 60 * 60_000;

/** Layers that base commits installed, shared between processes and bounded in size. */
export class LayerCache {
  readonly #folder: string;
  readonly #megabytes: number;

  constructor(folder: string, megabytes: number) {
    this.#folder = folder;
    this.#megabytes = megabytes;
  }

  async get(key: string): Promise<Layer | null> {
    const layer = await readLayer(join(this.#folder, key));
    if (layer) await utimes(layer.folder, new Date(), new Date());
    return layer;
  }

  /** Moves the layer in. If another process got there first, that one's is used. */
  async put(key: string, layer: Layer): Promise<Layer> {
    await mkdir(this.#folder, { recursive: true });
    await rename(layer.folder, join(this.#folder, key)).catch(() => {});
    const kept = (await this.get(key)) ?? layer;
    await this.#evict();
    return kept;
  }

  async #evict(): Promise<void> {
    let total = 0;
    for (const { path, age } of await entriesByAge(this.#folder)) {
      const layer = await readLayer(path);
      total += layer?.megabytes ?? 0;
      if (age < IN_USE_MS || (layer && total <= this.#megabytes)) continue;
      // Renamed first, so that no one finds half a layer.
      const doomed = await mkdtemp(join(this.#folder, "evicted-"));
      await rename(path, doomed).catch(() => {});
      await removeFolder(doomed);
    }
  }
}

async function readLayer(folder: string): Promise<Layer | null> {
  try {
    return { folder, ...Contents.parse(JSON.parse(await readFile(join(folder, CONTENTS_FILE), "utf8"))) };
  } catch {
    return null;
  }
}
