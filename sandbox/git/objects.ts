import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { text } from "node:stream/consumers";
import pLimit from "p-limit";
import { GIT_ENVIRONMENT, GitError } from "./command.ts";

const IDLE_MS = 1000;

/** One running `git cat-file`. */
class Batch {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #chunks: AsyncIterator<Buffer>;
  readonly #complaint: Promise<string>;
  #unread: Buffer = Buffer.alloc(0);

  constructor(directory: string, option: string) {
    this.#child = spawn("git", ["--git-dir", directory, "cat-file", option], { env: GIT_ENVIRONMENT });
    this.#chunks = this.#child.stdout[Symbol.asyncIterator]();
    this.#complaint = new Promise((resolve) => {
      this.#child.on("error", (error) => resolve(error.message));
      text(this.#child.stderr).then(resolve, () => resolve(""));
    });
    // A git that exits early closes its input, and its own message is the one to report.
    this.#child.stdin.on("error", () => {});
  }

  send(ids: string[]): void {
    this.#child.stdin.write(`${ids.join("\n")}\n`);
  }

  /** The size in the next answer's first line. */
  async size(): Promise<number> {
    while (!this.#unread.includes("\n")) await this.#fill(this.#unread.length + 1);
    const [id, , size] = (await this.bytes(this.#unread.indexOf("\n"))).toString().split(" ");
    if (size === undefined) throw new GitError(`object ${id} is missing (is this a partial clone?)`);
    return Number(size);
  }

  /** Takes the line ending after them as well. */
  async bytes(length: number): Promise<Buffer> {
    if (this.#unread.length <= length) await this.#fill(length + 1);
    const bytes = this.#unread.subarray(0, length);
    this.#unread = this.#unread.subarray(length + 1);
    return bytes;
  }

  end(): void {
    this.#child.stdin.destroy();
    this.#child.stdout.destroy();
  }

  async #fill(length: number): Promise<void> {
    const parts = [this.#unread];
    for (let held = this.#unread.length; held < length; ) {
      const { done, value } = await this.#chunks.next();
      if (done) throw new GitError((await this.#complaint).trim() || "git stopped while it read objects");
      parts.push(value);
      held += value.length;
    }
    this.#unread = Buffer.concat(parts);
  }
}

/** Reads objects through one git process that stays while it is in use: starting git costs more than most reads. */
export class ObjectReader<Answer> {
  readonly #start: () => Batch;
  readonly #answer: (batch: Batch) => Promise<Answer>;
  readonly #inTurn = pLimit(1);
  #batch?: Batch;
  #idle?: NodeJS.Timeout;

  private constructor(directory: string, option: string, answer: (batch: Batch) => Promise<Answer>) {
    this.#start = () => new Batch(directory, option);
    this.#answer = answer;
  }

  static ofSizes(directory: string): ObjectReader<number> {
    return new ObjectReader(directory, "--batch-check", (batch) => batch.size());
  }

  static ofContents(directory: string): ObjectReader<Buffer> {
    return new ObjectReader(directory, "--batch", async (batch) => batch.bytes(await batch.size()));
  }

  close(): void {
    clearTimeout(this.#idle);
    this.#batch?.end();
    this.#batch = undefined;
  }

  async read(ids: string[]): Promise<Map<string, Answer>> {
    const answers = new Map<string, Answer>();
    const distinct = [...new Set(ids)];
    if (distinct.length === 0) return answers;
    return this.#inTurn(async () => {
      clearTimeout(this.#idle);
      this.#batch ??= this.#start();
      const batch = this.#batch;
      try {
        batch.send(distinct);
        for (const id of distinct) answers.set(id, await this.#answer(batch));
      } catch (error) {
        // Its remaining answers would be taken for those of the next request.
        this.close();
        throw error;
      }
      this.#idle = setTimeout(() => this.close(), IDLE_MS);
      return answers;
    });
  }
}
