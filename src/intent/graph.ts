import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { allMarksOf } from "../../gate/intent/reentry/marks.ts";
import { answerableFor, returnAcross } from "../../gate/intent/reentry/match.ts";
import { keysOf, objectiveOf } from "../../gate/intent/reentry/objective.ts";
import type { Boundary } from "../../gate/schema/intent.ts";
import type { Submission } from "../../gate/schema/submission.ts";
import type { Trail } from "../trail/trail.ts";
import { boundaryAt, FOLDED, faultsOf, type Gist, gistOf, type TaskNode } from "./boundaries.ts";
import { IndexFile } from "./index-file.ts";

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
    let batch: { gist: Gist; cursor: string }[] = [];
    const flush = (): void => {
      const last = batch.at(-1);
      if (!last) return;
      this.#index.advance(repository, last.cursor, () => {
        for (const { gist } of batch) this.#fold(gist);
      });
      batch = [];
    };
    const after = this.#index.cursor(repository);
    for await (const { record, cursor } of this.#trail.feed({ repository, types: FOLDED, after })) {
      const gist = gistOf(record);
      if (gist && batch.push({ gist, cursor }) === BATCH) flush();
    }
    flush();
  }

  #fold(gist: Gist): void {
    const { task, position } = gist;
    const known = this.#index.task(task);
    if (known && known.position >= position) return;
    const node = gist.type === "opened" ? gist.node : known && this.#apply(known.node, gist);
    if (node) this.#index.putTask(task, position, node);
  }

  #apply(node: TaskNode, gist: Gist): TaskNode {
    const { repository, position } = gist;
    if (gist.type === "decided") {
      const decided = { ...node, ...gist.update };
      const faults = faultsOf(decided.fingerprint).join(", ");
      if (faults) this.#index.addBoundary(repository, position, boundaryAt(gist, decided, "finding", faults));
      return decided;
    }
    if (gist.type === "declined") {
      this.#index.addBoundary(repository, position, boundaryAt(gist, node, "declined", gist.reason));
    } else if (node.decidedAt !== null) {
      // An approval covers the newest decision only, with the boundaries that it showed to the approver.
      this.#index.lift(gist.task, node.decidedAt);
      for (const task of node.cited) this.#index.lift(task);
    }
    return node;
  }
}
