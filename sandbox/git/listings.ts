import pLimit from "p-limit";
import QuickLRU from "quick-lru";
import type { Diffs } from "./diffs.ts";
import type { TreeEntry } from "./raw-diff.ts";

/** Git knows this tree without storing it. */
export const EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";
/** By the length of an id: SHA-1, then SHA-256. */
const EMPTY_TREES: Record<number, string> = {
  40: EMPTY_TREE,
  64: "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321",
};

/** The files of trees. Those that are asked for in turn are much alike, so each is made from the one before. */
export class Listings {
  readonly #diffs: Diffs;
  readonly #known = new QuickLRU<string, TreeEntry[]>({ maxSize: 4 });
  readonly #inTurn = pLimit(1);
  #latest?: { tree: string; entries: TreeEntry[] };

  constructor(diffs: Diffs) {
    this.#diffs = diffs;
  }

  /** Takes a tree's whole id. The files are in order of their paths. */
  of(tree: string): Promise<TreeEntry[]> {
    return this.#inTurn(async () => {
      const entries = this.#known.get(tree) ?? (await this.#fromLatest(tree)) ?? (await this.#whole(tree));
      this.#latest = { tree, entries };
      this.#known.set(tree, entries);
      return entries;
    });
  }

  async #whole(tree: string): Promise<TreeEntry[]> {
    const [changes = []] = await this.#diffs.paths([[EMPTY_TREES[tree.length] ?? "", tree]]);
    return changes.flatMap(({ head }) => head ?? []).sort(byPath);
  }

  async #fromLatest(tree: string): Promise<TreeEntry[] | null> {
    const latest = this.#latest;
    if (!latest) return null;
    const [changes = []] = await this.#diffs.paths([[latest.tree, tree]]);
    const gone = changes.flatMap(({ base }) => base?.path ?? []);
    const isGone = new Set(gone);
    const kept = latest.entries.filter(({ path }) => !isGone.has(path));
    // Two names that are not UTF-8 can read as one, and then a path does not say which file went.
    if (kept.length + gone.length !== latest.entries.length) return null;
    return [...kept, ...changes.flatMap(({ head }) => head ?? [])].sort(byPath);
  }
}

const byPath = (one: TreeEntry, other: TreeEntry): number => (one.path < other.path ? -1 : 1);
