import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { allMarksOf } from "../../gate/intent/reentry/marks.ts";
import { answerableFor, returnAcross } from "../../gate/intent/reentry/match.ts";
import { keysOf, objectiveOf } from "../../gate/intent/reentry/objective.ts";
import type { Boundary } from "../../gate/schema/intent.ts";
import type { Submission } from "../../gate/schema/submission.ts";
import type { TaskEvent } from "../supervisor/events.ts";
import type { TrailRecord } from "../trail/record.ts";
import type { Trail } from "../trail/trail.ts";
import { boundaryAt, decidedNode, faultsOf, openedNode, type TaskNode } from "./boundaries.ts";
import { IndexFile } from "./index-file.ts";

const FOLDED: TaskEvent["type"][] = ["opened", "decided", "approved", "approval-carried", "declined"];
/** Each commit rewrites index pages all over the file, so a long history is folded in few of them. */
const BATCH = 10_000;
const MAX_BOUNDARIES = 20;

/** Which earlier tasks were stopped, folded from the trail. Only the trail is authority: the index is a cache. */
export class IntentGraph {
  readonly #trail: Pick<Trail, "feed">;
  readonly #index: IndexFile;

  constructor(trail: Pick<Trail, "feed">, dataDirectory: string) {
    mkdirSync(dataDirectory, { recursive: true });
    this.#trail = trail;
    this.#index = new IndexFile(join(dataDirectory, "intent-index.sqlite"));
  }

  /** The boundaries that the submission comes back across: declines first, then the oldest. */
  async boundariesFor(submission: Submission): Promise<Boundary[]> {
    const { repository } = submission;
    await this.#catchUp(repository);
    if (!this.#index.hasBoundaries(repository)) return [];
    const keys = [...keysOf(objectiveOf(submission)), ...allMarksOf(submission)];
    return this.#index
      .candidates(repository, answerableFor(submission), keys)
      .filter((boundary) => returnAcross(boundary, submission))
      .sort((a, b) => Number(b.kind === "declined") - Number(a.kind === "declined"))
      .slice(0, MAX_BOUNDARIES);
  }

  close(): void {
    this.#index.close();
  }

  async #catchUp(repository: string): Promise<void> {
    let batch: { record: TrailRecord; cursor: string }[] = [];
    const flush = (): void => {
      const last = batch.at(-1);
      if (!last) return;
      this.#index.advance(repository, last.cursor, () => {
        for (const { record } of batch) this.#fold(record);
      });
      batch = [];
    };
    for await (const entry of this.#trail.feed({ repository, types: FOLDED, after: this.#index.cursor(repository) })) {
      if (batch.push(entry) === BATCH) flush();
    }
    flush();
  }

  #fold(record: TrailRecord): void {
    const { task, position, event } = record;
    const known = this.#index.task(task);
    if (known && known.position >= position) return;
    const node = event.type === "opened" ? openedNode(task, event) : known && this.#apply(known.node, record);
    if (node) this.#index.putTask(task, position, node);
  }

  #apply(node: TaskNode, record: TrailRecord): TaskNode {
    const { repository, position, event } = record;
    if (event.type === "decided") {
      const decided = decidedNode(node, position, event);
      const faults = faultsOf(event.fingerprint).join(", ");
      if (faults) this.#index.addBoundary(repository, position, boundaryAt(record, decided, "finding", faults));
      return decided;
    }
    if (event.type === "declined") {
      this.#index.addBoundary(repository, position, boundaryAt(record, node, "declined", event.reason));
    } else if (node.decidedAt !== null) {
      // An approval covers the newest decision only, with the boundaries that it showed to the approver.
      this.#index.lift(record.task, node.decidedAt);
      for (const task of node.cited) this.#index.lift(task);
    }
    return node;
  }
}
