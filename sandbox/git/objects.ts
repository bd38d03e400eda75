import { spawn } from "node:child_process";
import { text } from "node:stream/consumers";
import pLimit from "p-limit";
import { GIT_ENVIRONMENT, GitError, TIMEOUT_MS, TooMuchOutput } from "./command.ts";

export interface GitObject {
  id: string;
  bytes: Buffer;
}

const IDLE_MS = 1000;

/** One running `git cat-file --batch`. */
class Batch {
  readonly #git;
  readonly #chunks: AsyncIterator<Buffer>;
  readonly #complaint: Promise<string>;
  #unread: Buffer = Buffer.alloc(0);

  constructor(directory: string) {
    this.#git = spawn("git", ["--git-dir", directory, "cat-file", "--batch"], { env: GIT_ENVIRONMENT });
    // A git that exits early closes its input, and its own message is the one to report.
    this.#git.stdin.on("error", () => {});
    this.#complaint = new Promise((resolve) => {
      this.#git.on("error", ({ message }) => resolve(message));
      text(this.#git.stderr).then(resolve, () => resolve(""));
    });
    this.#chunks = this.#git.stdout[Symbol.asyncIterator]();
  }

  async find(names: string[], mostBytes: number): Promise<(GitObject | null)[]> {
    // Half of a name that holds a line break would be answered as another.
    this.#git.stdin.write(names.map((name) => `${name.replace(/[\n\r\0]/g, " ")}\n`).join(""));
    const found: (GitObject | null)[] = [];
    for (let total = 0; found.length < names.length; ) {
      while (!this.#unread.includes("\n")) await this.#fillTo(this.#unread.length + 1);
      const heading = await this.#take(this.#unread.indexOf("\n"));
      const [, id, size = 0] = /^(\w+) \w+ (\d+)$/.exec(heading.toString()) ?? [];
      total += Number(size);
      if (total > mostBytes) throw new TooMuchOutput("the objects are too large");
      found.push(id ? { id, bytes: await this.#take(Number(size)) } : null);
    }
    return found;
  }

  close(): void {
    this.#git.stdin.destroy();
    this.#git.stdout.destroy();
    this.#git.kill();
  }

  /** Also takes the line break that follows. */
  async #take(length: number): Promise<Buffer> {
    if (this.#unread.length <= length) await this.#fillTo(length + 1);
    const bytes = this.#unread.subarray(0, length);
    this.#unread = this.#unread.subarray(length + 1);
    return bytes;
  }

  async #fillTo(length: number): Promise<void> {
    const parts = [this.#unread];
    for (let held = this.#unread.length; held < length; ) {
      const { done, value } = await this.#chunks.next();
      if (done) throw new GitError((await this.#complaint).trim() || "git stopped before it had answered");
      parts.push(value);
      held += value.length;
    }
    this.#unread = Buffer.concat(parts);
  }
}

/** Reads a store's objects, by id or by any name that git knows. A check asks a hundred times, so one git answers. */
export class Objects {
  readonly #directory: string;
  readonly #inTurn = pLimit(1);
  #batch?: Batch;
  #timer?: NodeJS.Timeout;

  constructor(directory: string) {
    this.#directory = directory;
  }

  /** Null for a name that is no object. Git tells a size first, so nothing past `mostBytes` in all is read. */
  async find(names: string[], mostBytes = Number.POSITIVE_INFINITY): Promise<(GitObject | null)[]> {
    if (names.length === 0) return [];
    return this.#inTurn(async () => {
      this.#batch ??= new Batch(this.#directory);
      this.#closeAfter(TIMEOUT_MS);
      try {
        const found = await this.#batch.find(names, mostBytes);
        this.#closeAfter(IDLE_MS);
        return found;
      } catch (error) {
        // Its remaining answers would be taken for those of the next request.
        this.close();
        throw error;
      }
    });
  }

  async read(names: string[], mostBytes?: number): Promise<GitObject[]> {
    return (await this.find(names, mostBytes)).map((found, index) => {
      if (!found) throw new GitError(`object ${names[index]} is missing (is this a partial clone?)`);
      return found;
    });
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#batch?.close();
    this.#batch = undefined;
  }

  #closeAfter(milliseconds: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.close(), milliseconds);
  }
}
