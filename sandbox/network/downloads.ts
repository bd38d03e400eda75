import { hash, randomUUID } from "node:crypto";
import { type FileHandle, mkdir, open, rename, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { entriesByAge } from "../isolation/folders.ts";
import { MEGABYTE } from "../limits.ts";

/** A private mirror may let a release be withdrawn, or published again. */
const KEPT_MS = 7 * 24 * 60 * 60_000;
/** The cache is trimmed each time that it has taken in this share of its size. */
const TRIM_SHARE = 0.02;
const RELEASES = [
  /\/@v\/v\d+\.\d+\.\d+[^/]*\.(zip|mod)$/,
  /\d\.\d[^/]*\.(tgz|tar\.gz|whl|crate|jar|pom)$/,
  /\/\d+\.\d+\.\d+[^/]*\/download$/,
];

/** Whether a mirror's path names a file of one release, which never changes. An index does. */
export const isRelease = (path: string): boolean =>
  !/[?#]|SNAPSHOT/i.test(path) && RELEASES.some((pattern) => pattern.test(path));

/** Releases that Assay itself fetched from mirrors, for all repositories. No sandbox sees this folder. */
export class Downloads {
  readonly #folder: string;
  readonly #bytes: number;
  #untrimmed = Number.POSITIVE_INFINITY;

  constructor(folder: string, megabytes: number) {
    this.#folder = folder;
    this.#bytes = megabytes * MEGABYTE;
  }

  /** The caller closes it. */
  async get(url: string, login: string | undefined): Promise<FileHandle | null> {
    const path = this.#pathOf(url, login);
    const stats = await stat(path).catch(() => null);
    return stats && Date.now() - stats.mtimeMs < KEPT_MS ? open(path).catch(() => null) : null;
  }

  /** Passes a download on, and keeps it if it comes to its end. */
  async *keeping(url: string, login: string | undefined, body: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
    await mkdir(this.#folder, { recursive: true, mode: 0o700 });
    const draft = join(this.#folder, randomUUID());
    let size = 0;
    try {
      await using file = await open(draft, "wx");
      for await (const chunk of body) {
        size += chunk.length;
        if (size <= this.#bytes) await file.appendFile(chunk);
        yield chunk;
      }
      if (size <= this.#bytes) await rename(draft, this.#pathOf(url, login));
    } finally {
      await rm(draft, { force: true });
    }
    this.#untrimmed += size;
    if (this.#untrimmed > this.#bytes * TRIM_SHARE) await this.#trim();
  }

  async #trim(): Promise<void> {
    this.#untrimmed = 0;
    let total = 0;
    for (const { path, age } of await entriesByAge(this.#folder)) {
      // A draft, which has dashes in its name, may still be written to.
      const isDraft = /-[^/]*$/.test(path);
      total += isDraft ? 0 : ((await stat(path).catch(() => null))?.size ?? 0);
      if (age >= KEPT_MS || (!isDraft && total > this.#bytes)) await rm(path, { force: true });
    }
  }

  #pathOf(url: string, login: string | undefined): string {
    return join(this.#folder, hash("sha256", JSON.stringify([url, login])));
  }
}
