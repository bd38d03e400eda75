import type { DatabaseSync } from "node:sqlite";

const SCHEMA = `
  CREATE INDEX IF NOT EXISTS jobs_by_lane ON jobs (state, lane, turn);
  PRAGMA temp_store = MEMORY;
  CREATE TEMP TABLE heads (lane TEXT PRIMARY KEY, turn INTEGER, job INTEGER);
  CREATE INDEX heads_by_turn ON heads (turn, job);`;

const OFFER = `
  REPLACE INTO heads SELECT lane, turn, rowid FROM jobs
  WHERE state = 'waiting' AND lane = ? AND +due <= ? ORDER BY turn, rowid LIMIT 1`;
const TAKE = "DELETE FROM heads WHERE lane = (SELECT lane FROM heads ORDER BY turn, job LIMIT 1) RETURNING job";
const CAME_DUE = "SELECT DISTINCT +lane AS lane FROM jobs WHERE state = 'waiting' AND due BETWEEN ? AND ?";
const NEXT_DUE = "SELECT min(due) AS due FROM jobs WHERE state = 'waiting' AND due >= ?";

export type Row = { key: string; lane: string; turn: number; payload: string; attempts: number };

/** Keeps each free lane's next job at hand, so that finding work never reads through a busy lane's backlog. */
export class Lanes {
  readonly #database: DatabaseSync;
  readonly #busy = new Set<string>();
  /** The lanes of all jobs that were due before this time have been looked at. */
  #unseenFrom = 0;

  constructor(database: DatabaseSync) {
    this.#database = database;
    database.exec(SCHEMA);
  }

  /** Must hear of each time that a job is made due at, since the clock can stand still or go back. */
  noteDue(due: number): void {
    this.#unseenFrom = Math.min(this.#unseenFrom, due);
  }

  /** The due job whose turn is first. Its lane is busy until it is released. */
  take(): Row | undefined {
    const now = Date.now();
    for (const { lane } of this.#database.prepare(CAME_DUE).all(this.#unseenFrom, now)) this.#offer(String(lane), now);
    this.#unseenFrom = now + 1;
    const job = this.#database.prepare(TAKE).get()?.job;
    if (job === undefined) return undefined;
    const row = this.#database.prepare("SELECT * FROM jobs WHERE rowid = ?").get(job) as Row;
    this.#busy.add(row.lane);
    return row;
  }

  release(lane: string): void {
    this.#busy.delete(lane);
    this.#offer(lane, Date.now());
  }

  /** When `take` may next find a job, if none is added or released. */
  nextDue(): number | undefined {
    const due = this.#database.prepare(NEXT_DUE).get(this.#unseenFrom)?.due;
    return due ? Number(due) : undefined;
  }

  #offer(lane: string, now: number): void {
    if (!this.#busy.has(lane)) this.#database.prepare(OFFER).run(lane, now);
  }
}
