import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readFile, rename, utimes } from "node:fs/promises";
import { basename, join } from "node:path";
import { entriesByAge, removeFolder } from "../isolation/folders.ts";
import { CONTENTS_FILE, Contents, type Layer, listingOf } from "./layer.ts";

/** Another process may still have a layer mounted for this long after it took it. */
const IN_USE_MS = 60 * 60_000;
const EVICTED = "evicted-";

/** Layers that base commits installed, shared between processes and bounded in size. */
export class LayerCache {
  readonly #folder: string;
  readonly #megabytes: number;

  constructor(folder: string, megabytes: number) {
    this.#folder = folder;
    this.#megabytes = megabytes;
  }

  /** A layer that is no longer as it was installed is removed, so that it is installed again. */
  async get(key: string): Promise<Layer | null> {
    const folder = join(this.#folder, key);
    if (!existsSync(folder)) return null;
    const layer = await readLayer(folder);
    if (layer && (await isIntact(layer))) return touch(layer);
    await this.#remove(folder);
    return null;
  }

  /** Moves the layer in. If another process got there first, that one's is used. */
  async put(key: string, layer: Layer): Promise<Layer> {
    const folder = join(this.#folder, key);
    await mkdir(this.#folder, { recursive: true });
    const kept = await rename(layer.folder, folder).then(
      () => touch({ ...layer, folder }),
      () => this.get(key),
    );
    await this.#evict();
    return kept ?? layer;
  }

  /** Only for a layer that is copied from, and never mounted under a run. */
  async replace(key: string, layer: Layer): Promise<Layer> {
    if (existsSync(join(this.#folder, key))) await this.#remove(join(this.#folder, key));
    return this.put(key, layer);
  }

  /** Counts the layers that are intact, and names the folders of those that are damaged. It changes nothing. */
  async survey(): Promise<{ whole: number; damaged: string[] }> {
    const found = { whole: 0, damaged: [] as string[] };
    for (const { path } of await entriesByAge(this.#folder)) {
      const layer = await readLayer(path);
      if (basename(path).startsWith(EVICTED) || (layer && !layer.listing)) continue;
      if (layer && (await isIntact(layer))) found.whole++;
      else found.damaged.push(path);
    }
    return found;
  }

  async #evict(): Promise<void> {
    let total = 0;
    for (const { path, age } of await entriesByAge(this.#folder)) {
      const layer = await readLayer(path);
      total += layer?.megabytes ?? 0;
      if (age >= IN_USE_MS && (!layer || total > this.#megabytes)) await this.#remove(path);
    }
  }

  /** Renamed first, so that no one finds half a layer. */
  async #remove(path: string): Promise<void> {
    const doomed = await mkdtemp(join(this.#folder, EVICTED));
    await rename(path, doomed).catch(() => {});
    await removeFolder(doomed);
  }
}

const isIntact = async ({ folder, listing }: Layer): Promise<boolean> => listing === (await listingOf(folder));

async function touch(layer: Layer): Promise<Layer> {
  await utimes(layer.folder, new Date(), new Date());
  return layer;
}

async function readLayer(folder: string): Promise<Layer | null> {
  try {
    return { folder, ...Contents.parse(JSON.parse(await readFile(join(folder, CONTENTS_FILE), "utf8"))) };
  } catch {
    return null;
  }
}
