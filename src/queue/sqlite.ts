import { setMaxListeners } from "node:events";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { attempt } from "./attempt.ts";
import { type Handler, type Job, type Queue, type QueueOptions, REMEMBER_MS } from "./queue.ts";
import { Lanes, type Row } from "./sqlite-lanes.ts";

const SCHEMA = `
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = FULL;
  CREATE TABLE IF NOT EXISTS jobs (
    key TEXT PRIMARY KEY, lane TEXT NOT NULL, "group" TEXT NOT NULL, turn INTEGER NOT NULL, payload TEXT,
    state TEXT NOT NULL DEFAULT 'waiting', attempts INTEGER NOT NULL DEFAULT 0, due INTEGER NOT NULL
  );
  CREATE INDEX IF NOT EXISTS jobs_by_due ON jobs (state, due);
  CREATE INDEX IF NOT EXISTS jobs_by_group ON jobs (state, "group", turn);`;

/** A job's turn follows its group's last one, or the turn being served if that is later. */
const ADD = `
  INSERT INTO jobs (key, lane, "group", payload, due, turn)
  SELECT :key, :lane, :group, :payload, :now, 1 + max(:serving, coalesce(max(turn), 0))
  FROM jobs WHERE state = 'waiting' AND "group" = :group
  ON CONFLICT DO UPDATE
  SET state = 'waiting', attempts = 0, payload = excluded.payload, due = excluded.due, turn = excluded.turn
  WHERE state = 'failed'`;

/** A write that fails, as on a full disk, is tried again after this long. */
const WRITE_RETRY_MS = 1000;

/** The queue of a single process. A running job stays `waiting` on disk, so a crash loses nothing. */
export class SqliteQueue<Payload> implements Queue<Payload> {
  readonly #database: DatabaseSync;
  readonly #options: QueueOptions<Payload>;
  readonly #lanes: Lanes;
  readonly #running = new Set<Promise<void>>();
  readonly #closing = new AbortController();
  #serving = 0;
  #handler: Handler<Payload> | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(directory: string, options: QueueOptions<Payload>) {
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    this.#database = new DatabaseSync(join(directory, `${options.name}.sqlite`));
    this.#database.exec(SCHEMA);
    this.#lanes = new Lanes(this.#database);
    this.#options = options;
    setMaxListeners(options.concurrency + 1, this.#closing.signal);
  }

  async add({ key, lane, group, payload }: Job<Payload>): Promise<boolean> {
    const now = Date.now();
    const { changes } = this.#database
      .prepare(ADD)
      .run({ key, lane, group, payload: JSON.stringify(payload), now, serving: this.#serving });
    this.#lanes.noteDue(now);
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
    await Promise.all(this.#running);
    if (this.#database.isOpen) this.#database.close();
  }

  #dispatchIn(delayMs: number): void {
    clearTimeout(this.#timer);
    const handler = this.#handler;
    if (handler && !this.#closing.signal.aborted) this.#timer = setTimeout(() => this.#dispatch(handler), delayMs);
  }

  #dispatch(handler: Handler<Payload>): void {
    while (this.#running.size < this.#options.concurrency) {
      const row = this.#lanes.take();
      if (!row) {
        const due = this.#lanes.nextDue();
        if (due) this.#dispatchIn(Math.max(0, due - Date.now()));
        return;
      }
      this.#serving = Math.max(this.#serving, row.turn);
      const running = this.#run(row, handler).finally(() => {
        this.#running.delete(running);
        this.#lanes.release(row.lane);
        this.#dispatchIn(0);
      });
      this.#running.add(running);
    }
  }

  async #run({ key, payload, attempts }: Row, handler: Handler<Payload>): Promise<void> {
    try {
      const job = { key, attempts, payload: JSON.parse(payload) };
      const outcome = await attempt(this.#options, handler, job, this.#closing.signal);
      if (outcome.kind === "postponed") this.#postpone(key, outcome.delayMs);
      else if (outcome.kind !== "interrupted") this.#end(key, outcome.kind);
    } catch (error) {
      this.#options.onError(error, { key, retryInMs: WRITE_RETRY_MS });
      await sleep(WRITE_RETRY_MS);
    }
  }

  #postpone(key: string, delayMs: number): void {
    const due = Date.now() + delayMs;
    this.#database.prepare("UPDATE jobs SET attempts = attempts + 1, due = ? WHERE key = ?").run(due, key);
    this.#lanes.noteDue(due);
  }

  /** Only the key outlives the job: a payload holds people's text, unredacted. */
  #end(key: string, state: "done" | "failed"): void {
    const now = Date.now();
    this.#database.prepare("UPDATE jobs SET state = ?, payload = NULL, due = ? WHERE key = ?").run(state, now, key);
    this.#database.prepare("DELETE FROM jobs WHERE state IN ('done', 'failed') AND due < ?").run(now - REMEMBER_MS);
  }
}
