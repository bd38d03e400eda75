import { mkdir, mkdtemp, readdir, readlink, rm, symlink, utimes } from "node:fs/promises";
import { join, relative } from "node:path";
import pLimit from "p-limit";
import { messageOf } from "../../gate/schema/errors.ts";
import { findProgram } from "../ecosystems/programs.ts";
import { entriesByAge, removeFolder } from "../isolation/folders.ts";
import { type Installation, installationAt } from "./installations.ts";
import type { Fetchable, Order, Source } from "./runtime.ts";
import { formatVersion, includes } from "./versions.ts";

const DAY_MS = 24 * 60 * 60_000;
const UNUSED_MS = 30 * DAY_MS;
const FOLDER = "files-";

/**
 * Fetched runtimes, shared by repositories and processes. An installation may hold its own path, so it cannot be moved
 * into place. Each is made in a folder of its own, and exists once a link such as `node-22.1.0` leads to its program.
 */
export class RuntimeStore {
  readonly #folder: string;
  /** So that jobs which want the same version wait for one download. */
  readonly #inTurn = pLimit(1);

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Those that work. */
  async list(runtime: Fetchable, env: NodeJS.ProcessEnv): Promise<Installation[]> {
    const names = (await readdir(this.#folder).catch(() => [])).filter((name) => name.startsWith(`${runtime.name}-`));
    const found = await Promise.all(names.map((name) => this.#at(runtime, join(this.#folder, name), env)));
    return found.filter((each) => each !== null);
  }

  /** Keeps it from being removed as unused. */
  async touch({ folder }: Installation): Promise<void> {
    if (folder) await utimes(folder, new Date(), new Date());
  }

  /** Throws with what each source said. */
  fetch(order: Omit<Order, "folder">, announce: (source: Source) => void): Promise<Installation> {
    const { runtime, span, env, signal } = order;
    return this.#inTurn(async () => {
      const there = (await this.list(runtime, env)).find(({ version }) => includes([span], version));
      if (there) return there;
      await mkdir(this.#folder, { recursive: true });
      await this.#evict();
      const failures: string[] = [];
      for (const source of runtime.sources) {
        signal.throwIfAborted();
        try {
          if (source.needs && !findProgram(source.needs, env)) throw new Error(`${source.needs} is not installed.`);
          announce(source);
          return await this.#fetchFrom(source, order);
        } catch (error) {
          failures.push(`${source.name}: ${messageOf(error)}`);
        }
      }
      throw new Error(failures.join("\n"));
    });
  }

  async #fetchFrom(source: Source, order: Omit<Order, "folder">): Promise<Installation> {
    const { runtime, span, env } = order;
    const folder = await mkdtemp(join(this.#folder, FOLDER));
    let kept: Installation | null = null;
    try {
      const made = await installationAt(runtime, await source.fetch({ ...order, folder }), env);
      if (!made) throw new Error("What it gave does not start on this machine.");
      if (!includes([span], made.version)) throw new Error(`It gave version ${formatVersion(made.version)}.`);
      const link = join(this.#folder, `${runtime.name}-${formatVersion(made.version)}`);
      const publish = () => symlink(relative(this.#folder, made.program), link).catch(() => {});
      await publish();
      // The link is another process's, which got there first, or else leads to a damaged copy.
      if (!(await this.#at(runtime, link, env))) await rm(link, { force: true }).then(publish);
      kept = await this.#at(runtime, link, env);
      if (!kept) throw new Error(`${link} could not be made.`);
      return kept;
    } finally {
      if (kept?.folder !== folder) await removeFolder(folder);
    }
  }

  async #at(runtime: Fetchable, link: string, env: NodeJS.ProcessEnv): Promise<Installation | null> {
    const [found, folder] = await Promise.all([installationAt(runtime, link, env), this.#folderBehind(link)]);
    return found && folder ? { ...found, folder } : null;
  }

  async #folderBehind(link: string): Promise<string | null> {
    const [name = ""] = (await readlink(link).catch(() => "")).split("/");
    return name.startsWith(FOLDER) ? join(this.#folder, name) : null;
  }

  /** Removes what is long unused, and what a killed fetch left. The link goes first, so that no one finds half a runtime. */
  async #evict(): Promise<void> {
    const entries = await entriesByAge(this.#folder);
    const targets = await Promise.all(entries.map(({ path }) => this.#folderBehind(path)));
    for (const { path, age } of entries.filter((_, index) => !targets[index])) {
      const link = entries[targets.indexOf(path)]?.path;
      if (age < (link ? UNUSED_MS : DAY_MS)) continue;
      if (link) await rm(link, { force: true });
      await removeFolder(path);
    }
  }
}
