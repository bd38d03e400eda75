import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import pLimit from "p-limit";
import { GIT_ENVIRONMENT, GitError, TIMEOUT_MS, TooMuchOutput } from "./command.ts";

const IDLE_MS = 1000;

/** The output of one running git. */
export class Answers {
  readonly #chunks: AsyncIterator<Buffer>;
  readonly #complaint: Promise<string>;
  #unread: Buffer = Buffer.alloc(0);

  constructor(child: ChildProcessWithoutNullStreams) {
    this.#chunks = child.stdout[Symbol.asyncIterator]();
    let said = "";
    child.stderr.setEncoding("utf8").on("data", (text: string) => (said = (said + text).slice(-2000)));
    this.#complaint = new Promise((resolve) => {
      child.on("error", (error) => resolve(error.message));
      child.stderr.on("close", () => resolve(said.trim()));
    });
  }

  /** The next `length` bytes, and takes `skipped` more after them. */
  async bytes(length: number, skipped: number): Promise<Buffer> {
    if (this.#unread.length < length + skipped) await this.#readUntil((held) => held >= length + skipped);
    const bytes = this.#unread.subarray(0, length);
    this.#unread = this.#unread.subarray(length + skipped);
    return bytes;
  }

  /** The bytes before the next `mark`, which is taken too. */
  async upTo(mark: string, mostBytes = Number.POSITIVE_INFINITY): Promise<Buffer> {
    if (!this.#unread.includes(mark)) {
      let tail = this.#unread.subarray(-mark.length);
      await this.#readUntil((held, chunk) => {
        const joint = Buffer.concat([tail, chunk]);
        tail = joint.subarray(-mark.length);
        if (joint.includes(mark)) return true;
        if (held > mostBytes) throw new TooMuchOutput("git printed too much");
        return false;
      });
    }
    return this.bytes(this.#unread.indexOf(mark), mark.length);
  }

  async #readUntil(isEnough: (held: number, chunk: Buffer) => boolean): Promise<void> {
    const parts = [this.#unread];
    for (let held = this.#unread.length, enough = false; !enough; ) {
      const { done, value } = await this.#chunks.next();
      if (done) throw new GitError((await this.#complaint) || "git stopped before it had answered");
      parts.push(value);
      held += value.length;
      enough = isEnough(held, value);
    }
    this.#unread = Buffer.concat(parts);
  }
}

/** A git process that answers request after request while it is in use: starting git costs more than most reads. */
export class Session {
  readonly #args: string[];
  readonly #inTurn = pLimit(1);
  #running?: { child: ChildProcessWithoutNullStreams; answers: Answers };
  #timer?: NodeJS.Timeout;

  constructor(directory: string, args: string[]) {
    this.#args = ["--git-dir", directory, ...args];
  }

  /** Sends each line, and reads one answer for each. */
  async ask<Answer>(lines: string[], read: (answers: Answers, line: string) => Promise<Answer>): Promise<Answer[]> {
    if (lines.length === 0) return [];
    return this.#inTurn(async () => {
      this.#running ??= this.#start();
      const { child, answers } = this.#running;
      this.#closeAfter(TIMEOUT_MS);
      try {
        child.stdin.write(`${lines.join("\n")}\n`);
        const all: Answer[] = [];
        for (const line of lines) all.push(await read(answers, line));
        this.#closeAfter(IDLE_MS);
        return all;
      } catch (error) {
        // Its remaining answers would be taken for those of the next request.
        this.close();
        throw error;
      }
    });
  }

  close(): void {
    clearTimeout(this.#timer);
    const { child } = this.#running ?? {};
    child?.stdin.destroy();
    child?.stdout.destroy();
    child?.kill();
    this.#running = undefined;
  }

  #start(): { child: ChildProcessWithoutNullStreams; answers: Answers } {
    const child = spawn("git", this.#args, { env: GIT_ENVIRONMENT });
    // A git that exits early closes its input, and its own message is the one to report.
    child.stdin.on("error", () => {});
    return { child, answers: new Answers(child) };
  }

  #closeAfter(milliseconds: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.close(), milliseconds);
  }
}
