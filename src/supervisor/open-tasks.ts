import * as z from "zod";
import { Follower, readableFeed } from "../trail/follower.ts";
import type { TrailStore } from "../trail/store.ts";
import { parseOrNull } from "../trail/verify.ts";

const DAY_MS = 24 * 3_600_000;
const DAYS_TO_LOOK_BACK = 14;

/** Only what is needed here, so that a record of a newer version, or a damaged one, hides no other task. */
const RecordSummary = z.object({
  task: z.string(),
  at: z.string(),
  event: z.object({
    type: z.string(),
    final: z.boolean().optional(),
    opening: z.object({ place: z.object({ kind: z.string() }) }).optional(),
  }),
});

const Bookmark = z.object({
  cursor: z.string().optional(),
  open: z.array(z.string()),
  local: z.array(z.string()),
});

const bookmarkName = (daysAgo: number): string =>
  `open-tasks-${new Date(Date.now() - daysAgo * DAY_MS).toISOString().slice(0, 10)}`;

/**
 * Follows the trail's feed to know which tasks have work or a report outstanding, apart from the command line's.
 * Once a day it leaves a bookmark in the store, so that a new process need not read the whole trail.
 */
export class OpenTasks {
  readonly #store: TrailStore;
  readonly #follower: Follower<z.infer<typeof RecordSummary>>;
  #open = new Set<string>();
  #local = new Set<string>();
  #bookmarked: string | undefined;

  constructor(store: TrailStore) {
    this.#store = store;
    this.#follower = new Follower(readableFeed(store, RecordSummary));
  }

  async list(): Promise<string[]> {
    if (this.#follower.cursor === undefined) await this.#readBookmark();
    for await (const record of this.#follower.news()) this.#follow(record);
    await this.#leaveBookmark();
    return [...this.#open];
  }

  /** A task is reported only when it has come to rest, so any other last event means that it has not. */
  #follow({ task, event }: z.infer<typeof RecordSummary>): void {
    if (event.opening?.place.kind === "local") this.#local.add(task);
    if (this.#local.has(task)) return;
    if (event.type === "reported" || (event.type === "report-failed" && event.final)) this.#open.delete(task);
    else this.#open.add(task);
  }

  async #readBookmark(): Promise<void> {
    const names = Array.from({ length: DAYS_TO_LOOK_BACK }, (_, daysAgo) => bookmarkName(daysAgo));
    const blobs = await Promise.all(names.map((name) => this.#store.getBlob(name)));
    const newest = blobs.map((blob) => Bookmark.safeParse(parseOrNull(String(blob))).data).find(Boolean);
    this.#follower.cursor = newest?.cursor;
    this.#open = new Set(newest?.open);
    this.#local = new Set(newest?.local);
  }

  async #leaveBookmark(): Promise<void> {
    const name = bookmarkName(0);
    if (this.#follower.cursor === undefined || this.#bookmarked === name) return;
    const bookmark = { cursor: this.#follower.cursor, open: [...this.#open], local: [...this.#local] };
    await this.#store.putBlob(name, Buffer.from(JSON.stringify(bookmark)));
    this.#bookmarked = name;
  }
}
