import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { type Handler, type Job, type Queue, type QueueOptions, retryDelay } from "./queue.ts";

/** GitHub can redeliver for up to a week. */
const REMEMBER_MS = 8 * 24 * 3_600_000;

const SCHEMA = `
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = FULL;
  CREATE TABLE IF NOT EXISTS jobs (
    key TEXT PRIMARY KEY, lane TEXT NOT NULL, payload TEXT,
    state TEXT NOT NULL DEFAULT 'waiting', attempts INTEGER NOT NULL DEFAULT 0, due INTEGER NOT NULL
  );
  CREATE INDEX IF NOT EXISTS jobs_by_due ON jobs (state, due);`;

type Row = { key: string; lane: string; payload: string; attempts: number; due: number };

/** The queue of a single process. A running job stays `waiting` on disk, so a crash loses nothing. */
export class SqliteQueue<Payload> implements Queue<Payload> {
  readonly #database: DatabaseSync;
  readonly #options: QueueOptions<Payload>;
  readonly #runningByLane = new Map<string, Promise<void>>();
  readonly #closing = new AbortController();
  #handler: Handler<Payload> | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(directory: string, options: QueueOptions<Payload>) {
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    this.#database = new DatabaseSync(join(directory, `${options.name}.sqlite`));
    this.#database.exec(SCHEMA);
    this.#options = options;
  }

  async add({ key, lane, payload }: Job<Payload>): Promise<boolean> {
    const { changes } = this.#database
      .prepare(`INSERT INTO jobs (key, lane, payload, due) VALUES (?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET state = 'waiting', attempts = 0, payload = excluded.payload, due = excluded.due
        WHERE state = 'failed'`)
      .run(key, lane, JSON.stringify(payload), Date.now());
    this.#dispatchIn(0);
    return changes > 0;
  }

  work(handler: Handler<Payload>): void {
    this.#handler = handler;
    this.#dispatchIn(0);
  }

  async pending(): Promise<number> {
    return Number(this.#database.prepare("SELECT count(*) AS jobs FROM jobs WHERE state = 'waiting'").get()?.jobs);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    clearTimeout(this.#timer);
    await Promise.all(this.#runningByLane.values());
    this.#database.close();
  }

  #dispatchIn(delayMs: number): void {
    clearTimeout(this.#timer);
    const handler = this.#handler;
    if (handler && !this.#closing.signal.aborted) this.#timer = setTimeout(() => this.#dispatch(handler), delayMs);
  }

  #dispatch(handler: Handler<Payload>): void {
    while (this.#runningByLane.size < this.#options.concurrency) {
      const row = this.#nextInAFreeLane();
      if (!row) return;
      if (row.due > Date.now()) {
        this.#dispatchIn(row.due - Date.now());
        return;
      }
      const running = this.#run(row, handler).finally(() => {
        this.#runningByLane.delete(row.lane);
        this.#dispatchIn(0);
      });
      this.#runningByLane.set(row.lane, running);
    }
  }

  #nextInAFreeLane(): Row | undefined {
    return this.#database
      .prepare(`SELECT * FROM jobs WHERE state = 'waiting' AND lane NOT IN (SELECT value FROM json_each(?))
        ORDER BY due, rowid LIMIT 1`)
      .get(JSON.stringify([...this.#runningByLane.keys()])) as Row | undefined;
  }

  async #run({ key, payload, attempts }: Row, handler: Handler<Payload>): Promise<void> {
    try {
      await handler(this.#options.schema.parse(JSON.parse(payload)), this.#closing.signal);
      if (!this.#closing.signal.aborted) this.#end(key, "done");
    } catch (error) {
      if (this.#closing.signal.aborted) return;
      const retryInMs = retryDelay(error, attempts);
      if (retryInMs === null) this.#end(key, "failed");
      else this.#postpone(key, retryInMs);
      this.#options.onError(error, { key, retryInMs });
    }
  }

  #postpone(key: string, delayMs: number): void {
    this.#database
      .prepare("UPDATE jobs SET attempts = attempts + 1, due = ? WHERE key = ?")
      .run(Date.now() + delayMs, key);
  }

  /** Only the key outlives the job: a payload holds people's text, unredacted. */
  #end(key: string, state: "done" | "failed"): void {
    const now = Date.now();
    this.#database.prepare("UPDATE jobs SET state = ?, payload = NULL, due = ? WHERE key = ?").run(state, now, key);
    this.#database.prepare("DELETE FROM jobs WHERE state IN ('done', 'failed') AND due < ?").run(now - REMEMBER_MS);
  }
}
