import { SqliteStore } from "../../src/trail/sqlite-store.ts";
import { Trail } from "../../src/trail/trail.ts";
import { TaskIndex } from "../../src/web/index/task-index.ts";
import { decided, drafted, opened } from "./opening.ts";

export const MINUTE = 60_000;
export const DAY = 1440 * MINUTE;
export const everything = () => true;

export const finding = (rule, fields = {}) => ({
  rule,
  effect: "escalate",
  message: `Found ${rule}.`,
  settle: `Settle ${rule}.`,
  settledBy: "reviewer",
  ...fields,
});

/** The events of a draft that is held for these findings. */
export const heldFor = (findings, opening = {}) => [opened(opening), drafted(), decided("ESCALATE", { findings })];

/** An index over a real store, whose records are written with the times that a test gives. */
export function indexedTrail() {
  const store = new SqliteStore(":memory:");
  const index = new TaskIndex(new Trail(store, () => null));
  const tips = new Map();
  const put = (task, position, body) => store.create({ task, position, repository: "", type: "", body });
  /** Adds events to a task, a minute apart. A string is stored as it is, and null leaves a gap. */
  async function write(task, events, ago = DAY) {
    const tip = tips.get(task) ?? { repository: events[0]?.opening?.repository ?? "example/sample", position: 0 };
    tips.set(task, tip);
    const start = Date.now() - ago;
    for (const [offset, event] of events.entries()) {
      tip.position++;
      const record = { task, ...tip, at: new Date(start + offset * MINUTE).toISOString(), event };
      if (event !== null) await put(task, tip.position, typeof event === "string" ? event : JSON.stringify(record));
    }
    await index.refresh();
  }
  return { store, index, put, write };
}

/** What a reader sees of some markup. */
export const textOf = (markup) =>
  String(markup)
    .replace(/<[^>]*>/g, " ")
    .replace(/\s+/g, " ")
    .trim();
