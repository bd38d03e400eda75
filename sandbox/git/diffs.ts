import { records } from "./command.ts";
import { missing } from "./objects.ts";
import { parseRaw, type RawChange } from "./raw-diff.ts";
import { Session } from "./session.ts";

/** Two trees, by their whole ids. */
export type TreePair = [base: string, head: string];

/** Compares a store's trees. */
export class Diffs {
  readonly #plain: Session;
  readonly #withRenames: Session;
  readonly #patches: Session;
  /** Git prints back a line that names no tree, and so ends each answer with one that no content can guess. */
  readonly #endLine = `end ${Math.random()} ${Math.random()}`;

  constructor(directory: string) {
    const session = (...options: string[]) => new Session(directory, ["diff-tree", "--stdin", "-r", ...options]);
    this.#plain = session("-z", "--raw", "--no-renames");
    this.#withRenames = session("-z", "--raw", "--find-renames");
    this.#patches = session("-p", "-U0", "--full-index", "--find-renames");
  }

  /** For each pair, the paths that differ. A rename is a removal and an addition. */
  async paths(pairs: TreePair[]): Promise<RawChange[][]> {
    return (await this.#ask(this.#plain, pairs)).map((output) => parseRaw(records(output)));
  }

  async files(pair: TreePair): Promise<RawChange[]> {
    const [changes = []] = await this.paths([pair]);
    if (changes.every(({ base }) => base) || changes.every(({ head }) => head)) return changes;
    return (await this.#ask(this.#withRenames, [pair])).flatMap((output) => parseRaw(records(output)));
  }

  /** With no lines of context. Past `mostBytes` it throws `TooMuchOutput`. */
  async patch(pair: TreePair, mostBytes: number): Promise<Buffer> {
    return (await this.#ask(this.#patches, [pair], mostBytes))[0] as Buffer;
  }

  close(): void {
    for (const session of [this.#plain, this.#withRenames, this.#patches]) session.close();
  }

  #ask(session: Session, pairs: TreePair[], mostBytes?: number): Promise<Buffer[]> {
    const requests = pairs.map((pair) => `${pair.join(" ")}\n${this.#endLine}`);
    return session.ask(requests, async (answers, request) => {
      const output = await answers.upTo(`${this.#endLine}\n`, mostBytes);
      const heading = request.slice(0, request.indexOf("\n") + 1);
      // Git passes over a tree that it lacks, which must not read as "no change".
      if (output.toString("latin1", 0, heading.length) !== heading) throw missing(heading.trim().replace(" ", " or "));
      return output.subarray(heading.length);
    });
  }
}
