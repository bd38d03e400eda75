import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { messageOf } from "../../gate/schema/errors.ts";
import type { Missing } from "../../gate/schema/evidence.ts";
import type { Revision } from "../../gate/schema/patch.ts";
import { MEGABYTE } from "../limits.ts";
import { remember } from "../remember.ts";
import { isLfsObject, type LfsFile, lfsFilesOf, lfsPath } from "./lfs.ts";
import type { Repository } from "./repository.ts";
import { type Submodule, submodulesOf } from "./submodules.ts";

const MOST_SUBMODULES = 500;
const MOST_LFS_MB = 4096;

/** What a recursive clone holds besides a tree's own blobs. Paths are from that tree's root. */
export interface Contents {
  lfs: (LfsFile & { stored: string })[];
  submodules: { path: string; repository: Repository; revision: Revision; contents: Contents }[];
  /** Those of its submodules too. */
  missing: Missing[];
}

/** Finds or fetches the submodules and LFS objects of trees. */
export class CloneContents {
  readonly #scratch: string;
  readonly #known = new Map<string, Promise<Contents>>();
  readonly #stores = new Map<string, Promise<Repository>>();
  readonly #verified = new Map<string, Promise<boolean>>();
  readonly #counts = new Map<string, number>();

  constructor(scratch: string) {
    this.#scratch = scratch;
  }

  of(repository: Repository, tree: string): Promise<Contents> {
    return remember(this.#known, tree, () => this.#read(repository, tree, tree));
  }

  async close(): Promise<void> {
    for (const store of this.#stores.values())
      await store.then(
        (each) => each.close(),
        () => {},
      );
  }

  async #read(repository: Repository, tree: string, outermost: string): Promise<Contents> {
    const [contents, declared] = await Promise.all([this.#lfsOf(repository, tree), submodulesOf(repository, tree)]);
    for (const submodule of declared) {
      const { path, commit } = submodule;
      try {
        const found = await this.#open(repository, submodule, outermost);
        contents.submodules.push({ path, ...found });
        contents.missing.push(...found.contents.missing.map((each) => ({ ...each, path: `${path}/${each.path}` })));
      } catch (cause) {
        const error = `The submodule is not there at ${commit.slice(0, 12)}: ${messageOf(cause).trim()}.`;
        contents.missing.push({ path, error, remedy: repository.origin.remedies.submodule });
      }
    }
    return contents;
  }

  async #open(holder: Repository, submodule: Submodule, outermost: string) {
    const count = (this.#counts.get(outermost) ?? 0) + 1;
    this.#counts.set(outermost, count);
    if (count > MOST_SUBMODULES) throw new Error(`the tree has more than ${MOST_SUBMODULES} submodules`);
    const origin = await holder.origin.submodule(submodule);
    const repository = await remember(this.#stores, `${origin.gitDirectory} ${submodule.commit}`, async () =>
      holder.beside(origin, await mkdtemp(join(this.#scratch, "submodule-"))),
    );
    const revision = await repository.resolve(submodule.commit);
    return { repository, revision, contents: await this.#read(repository, revision.tree, outermost) };
  }

  async #lfsOf(repository: Repository, tree: string): Promise<Contents> {
    const { origin } = repository;
    const files = await lfsFilesOf(repository, tree);
    const stored = new Map<string, string>();
    // An object that only the work tree has is in our own store.
    const places = new Set([origin.gitDirectory, repository.directory]);
    const lackingOf = async (wanted: LfsFile[]): Promise<LfsFile[]> => {
      for (const file of wanted)
        for (const path of places.values().map((place) => lfsPath(place, file)))
          if (await this.#isStored(path, file)) stored.set(file.oid, path);
      return wanted.filter(({ oid }) => !stored.has(oid));
    };
    const wanted = await lackingOf(files);
    let cause = `the tree needs more than ${MOST_LFS_MB} MB of them`;
    if (wanted.length > 0 && wanted.reduce((sum, { size }) => sum + size, 0) <= MOST_LFS_MB * MEGABYTE)
      await origin.fetchLfs(wanted).catch((error) => (cause = messageOf(error)));
    const lacking = await lackingOf(wanted);
    const gap = { error: `The LFS object is not there: ${cause}.`, remedy: origin.remedies.lfs };
    const missing = lacking.map(({ path }) => ({ path, ...gap }));
    const lfs = files.flatMap((file) => {
      const path = stored.get(file.oid);
      return path ? { ...file, stored: path } : [];
    });
    return { lfs, submodules: [], missing };
  }

  async #isStored(path: string, file: LfsFile): Promise<boolean> {
    const isStored = await remember(this.#verified, path, () => isLfsObject(path, file));
    if (!isStored) this.#verified.delete(path);
    return isStored;
  }
}
