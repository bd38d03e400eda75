import { DatabaseSync, type StatementSync } from "node:sqlite";
import { onlyBinds } from "../../gate/intent/reentry/match.ts";
import { keysOf } from "../../gate/intent/reentry/objective.ts";
import { Boundary } from "../../gate/schema/intent.ts";
import type { TaskNode } from "./boundaries.ts";

const EVERYONE = "";
/** A key that more boundaries share tells them apart too little to be worth reading further. */
const MAX_POSTINGS = 1000;
const MAX_CANDIDATES = 200;

const TABLES = `
  PRAGMA busy_timeout = 10000;
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = NORMAL;
  PRAGMA cache_size = -65536;
  CREATE TABLE IF NOT EXISTS cursors (repository TEXT PRIMARY KEY, cursor TEXT);
  CREATE TABLE IF NOT EXISTS tasks (task TEXT PRIMARY KEY, position INTEGER, node TEXT);
  CREATE TABLE IF NOT EXISTS boundaries (
    id INTEGER PRIMARY KEY, task TEXT, position INTEGER, boundary TEXT, lifted INTEGER DEFAULT 0);
  CREATE INDEX IF NOT EXISTS boundaries_by_task ON boundaries (task);
  CREATE TABLE IF NOT EXISTS postings (
    repository TEXT, key TEXT, binds TEXT, id INTEGER, PRIMARY KEY (repository, key, binds, id)) WITHOUT ROWID;`;

function lookupKeys({ kind, fingerprint }: Boundary): Set<string> {
  const { objective, patch, offences = [], taskFault } = fingerprint;
  return new Set([
    ...(kind === "declined" || taskFault ? keysOf(objective) : []),
    ...(kind === "declined" ? patch : []),
    ...offences.flatMap((offence) => offence.marks),
  ]);
}

/** The graph on disk: tasks, boundaries, and an inverted index from marks to boundaries. It can always be deleted. */
export class IndexFile {
  readonly #database: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();

  constructor(path: string) {
    this.#database = new DatabaseSync(path);
    this.#database.exec(TABLES);
  }

  #sql(text: string): StatementSync {
    const statement = this.#statements.get(text) ?? this.#database.prepare(text);
    this.#statements.set(text, statement);
    return statement;
  }

  cursor(repository: string): string | undefined {
    return this.#sql("SELECT cursor FROM cursors WHERE repository = ?").get(repository)?.cursor?.toString();
  }

  /** Makes the changes of `fold` and moves the cursor, all or nothing. */
  advance(repository: string, cursor: string, fold: () => void): void {
    this.#database.exec("BEGIN IMMEDIATE");
    try {
      fold();
      this.#sql("REPLACE INTO cursors VALUES (?, ?)").run(repository, cursor);
      this.#database.exec("COMMIT");
    } catch (error) {
      this.#database.exec("ROLLBACK");
      throw error;
    }
  }

  task(task: string): { position: number; node: TaskNode } | null {
    const row = this.#sql("SELECT position, node FROM tasks WHERE task = ?").get(task);
    return row ? { position: Number(row.position), node: JSON.parse(String(row.node)) } : null;
  }

  putTask(task: string, position: number, node: TaskNode): void {
    this.#sql("REPLACE INTO tasks VALUES (?, ?, ?)").run(task, position, JSON.stringify(node));
  }

  addBoundary(repository: string, position: number, boundary: Boundary): void {
    const insert = this.#sql("INSERT INTO boundaries (task, position, boundary) VALUES (?, ?, ?)");
    const { lastInsertRowid: id } = insert.run(boundary.task, position, JSON.stringify(boundary));
    const post = this.#sql("INSERT INTO postings SELECT ?, value, ?, ? FROM json_each(?)");
    post.run(repository, onlyBinds(boundary) ?? EVERYONE, id, JSON.stringify([...lookupKeys(boundary)]));
  }

  /** Lifts the boundary that one event made, or all of a task's. */
  lift(task: string, position: number | null = null): void {
    this.#sql("UPDATE boundaries SET lifted = 1 WHERE task = ? AND position = coalesce(?, position)").run(
      task,
      position,
    );
  }

  /** The standing boundaries that bind `author` and share most with `keys`, rare keys counting most. Oldest first. */
  candidates(repository: string, author: string, keys: Iterable<string>): Boundary[] {
    const postings = this.#sql(`
      SELECT id FROM postings WHERE repository = ? AND key = ? AND binds = ? ORDER BY id DESC LIMIT ${MAX_POSTINGS}`);
    const scores = new Map<number, number>();
    for (const key of keys) {
      const rows = [EVERYONE, author].flatMap((binds) => postings.all(repository, key, binds));
      for (const { id } of rows) scores.set(Number(id), (scores.get(Number(id)) ?? 0) + 1 / Math.sqrt(rows.length));
    }
    const best = [...scores].sort((a, b) => b[1] - a[1]).slice(0, MAX_CANDIDATES);
    return this.#sql(
      "SELECT boundary FROM boundaries WHERE id IN (SELECT value FROM json_each(?)) AND NOT lifted ORDER BY id",
    )
      .all(JSON.stringify(best.map(([id]) => id)))
      .map((row) => Boundary.parse(JSON.parse(String(row.boundary))));
  }

  hasBoundaries(repository: string): boolean {
    return this.#sql("SELECT 1 FROM postings WHERE repository = ? LIMIT 1").get(repository) !== undefined;
  }

  close(): void {
    this.#database.close();
  }
}
