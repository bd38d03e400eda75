import { readFile } from "node:fs/promises";
import { join } from "node:path";
import pLimit from "p-limit";
import type { Revision } from "../../gate/schema/patch.ts";
import { remember } from "../remember.ts";
import { gitIn } from "./local-origin.ts";
import type { Repository } from "./repository.ts";

/** A clone has this many commits, or more where its nearest tag lies further back. */
const LEAST_COMMITS = 100;
const MOST_COMMITS = 5000;

interface Tag {
  ref: string;
  /** The tag's own object, or the commit if it has none. */
  id: string;
  commit: string;
}

/** What a shallow clone of one commit knows of its past. */
export interface History {
  commits: string[];
  /** Those whose parents are left out. */
  shallow: string[];
  tags: Tag[];
}

const linesOf = (text: Buffer | string): string[] => text.toString().split("\n").filter(Boolean);

/** Copies recent history into a folder that runs share, so that none of them sees a stash or another branch. */
export class PackedHistory {
  readonly #repository: Repository;
  readonly #objects: string;
  readonly #histories = new Map<string, Promise<History>>();
  readonly #packed = new Set<string>();
  readonly #inTurn = pLimit(1);
  #tags?: Promise<Map<string, Tag[]>>;
  #firstTree?: string;

  constructor(repository: Repository, objects: string) {
    this.#repository = repository;
    this.#objects = objects;
  }

  of(commit: string): Promise<History> {
    return remember(this.#histories, commit, () => this.#read(commit));
  }

  /** Adds the objects of a commit's history that the folder lacks. */
  async pack({ commit, tree }: Revision): Promise<void> {
    const { commits, tags } = await this.of(commit);
    await this.#inTurn(async () => {
      const fresh = [...commits, ...tags.map(({ id }) => id)].filter((id) => !this.#packed.has(id));
      if (fresh.length === 0) return;
      // Git walks no further than a shallow commit, so it packs just those that are named.
      const lines = [
        ...commits.map((id) => `--shallow ${id}`),
        ...fresh,
        ...(this.#firstTree ? [`^${this.#firstTree}`] : []),
      ];
      const quickly = ["-q", "--revs", "--window=0", "--compression=1", "--delta-base-offset", "--missing=allow-any"];
      await this.#repository.git(["pack-objects", ...quickly, join(this.#objects, "pack/pack")], {
        input: `${lines.join("\n")}\n`,
        env: { GIT_OBJECT_DIRECTORY: this.#objects, GIT_ALTERNATE_OBJECT_DIRECTORIES: this.#storedObjects },
      });
      for (const id of fresh) this.#packed.add(id);
      this.#firstTree ??= tree;
    });
  }

  /** Quoted, since git takes a colon for the end of a path. */
  get #storedObjects(): string {
    return JSON.stringify(join(this.#repository.directory, "objects"));
  }

  async #read(commit: string): Promise<History> {
    this.#tags ??= this.#readTags();
    const [listed, tagsAt, cutOff] = await Promise.all([
      this.#repository.git(["rev-list", "--parents", `--max-count=${MOST_COMMITS}`, commit]),
      this.#tags,
      readFile(join(this.#repository.directory, "shallow"), "utf8").catch(() => ""),
    ]);
    const rows = linesOf(listed).map((line) => line.split(" "));
    // `git describe` goes by annotated tags unless it is told otherwise.
    const tagged = rows.findIndex(([id = ""]) => tagsAt.get(id)?.some((tag) => tag.id !== id));
    const lightlyTagged = rows.findIndex(([id = ""]) => tagsAt.has(id));
    const kept = rows.slice(0, Math.max(LEAST_COMMITS, tagged + 1, lightlyTagged + 1));
    const whole = new Set(kept.map(([id]) => id));
    const commits = [...new Set(kept.flat())];
    return {
      commits,
      shallow: commits.filter((id) => !whole.has(id) || cutOff.includes(id)),
      tags: commits.flatMap((id) => tagsAt.get(id) ?? []),
    };
  }

  async #readTags(): Promise<Map<string, Tag[]>> {
    const tags = new Map<string, Tag>();
    for (const line of linesOf(await gitIn(this.#repository.origin.gitDirectory, ["show-ref", "--tags", "-d"]))) {
      const [id = "", name = ""] = line.split(" ");
      const ref = name.replace("^{}", "");
      tags.set(ref, { ref, id: tags.get(ref)?.id ?? id, commit: id });
    }
    return Map.groupBy(tags.values(), ({ commit }) => commit);
  }
}
