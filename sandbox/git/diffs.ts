import { type GitOptions, records } from "./command.ts";
import { parseRaw, type RawChange } from "./raw-diff.ts";
import type { Repository } from "./repository.ts";

/** Two trees, by their whole ids. */
export type TreePair = [base: string, head: string];

/** Compares a store's trees. */
export class Diffs {
  readonly #repository: Repository;

  constructor(repository: Repository) {
    this.#repository = repository;
  }

  /** For each pair, the paths that differ. A rename is a removal and an addition. */
  paths(pairs: TreePair[]): Promise<RawChange[][]> {
    return Array.fromAsync(pairs, (pair) => this.#raw(pair, "--no-renames"));
  }

  files(pair: TreePair): Promise<RawChange[]> {
    return this.#raw(pair, "--find-renames");
  }

  /** With no lines of context. Past `mostBytes` it throws `TooMuchOutput`. */
  patch(pair: TreePair, mostBytes: number): Promise<Buffer> {
    return this.#diff(pair, ["-p", "-U0", "--full-index", "--find-renames"], { mostBytes });
  }

  async #raw(pair: TreePair, renames: string): Promise<RawChange[]> {
    return parseRaw(records(await this.#diff(pair, ["-z", "--raw", renames])));
  }

  #diff(pair: TreePair, format: string[], options?: GitOptions): Promise<Buffer> {
    return this.#repository.git(["diff-tree", "-r", ...format, "--end-of-options", ...pair, "--"], options);
  }
}
