import { GitError, TooMuchOutput } from "./command.ts";
import { Session } from "./session.ts";

export interface GitObject {
  id: string;
  bytes: Buffer;
}

export const missing = (name: string): GitError => new GitError(`object ${name} is missing (is this a partial clone?)`);

/** Reads a store's objects, by id or by any name that git knows. */
export class Objects {
  readonly #session: Session;

  constructor(directory: string) {
    this.#session = new Session(directory, ["cat-file", "--batch"]);
  }

  /** Null for a name that is no object. Git tells a size first, so nothing past `mostBytes` in all is read. */
  find(names: string[], mostBytes = Number.POSITIVE_INFINITY): Promise<(GitObject | null)[]> {
    let total = 0;
    // Half of a name that holds a line break would be answered as another.
    const lines = names.map((name) => name.replace(/[\n\r\0]/g, " "));
    return this.#session.ask(lines, async (answers) => {
      const [, id, size] = /^(\w+) \w+ (\d+)$/.exec((await answers.upTo("\n")).toString()) ?? [];
      if (!id) return null;
      total += Number(size);
      if (total > mostBytes) throw new TooMuchOutput("the objects are too large");
      return { id, bytes: await answers.bytes(Number(size), 1) };
    });
  }

  async read(names: string[], mostBytes?: number): Promise<GitObject[]> {
    return (await this.find(names, mostBytes)).map((found, index) => {
      if (!found) throw missing(names[index] ?? "");
      return found;
    });
  }

  close(): void {
    this.#session.close();
  }
}
