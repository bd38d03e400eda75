import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import pLimit from "p-limit";
import { allMarksOf } from "../../gate/intent/reentry/marks.ts";
import { answerableFor, returnAcross } from "../../gate/intent/reentry/match.ts";
import { keysOf, objectiveOf } from "../../gate/intent/reentry/objective.ts";
import type { Boundary } from "../../gate/schema/intent.ts";
import type { Submission } from "../../gate/schema/submission.ts";
import { Follower } from "../trail/follower.ts";
import type { Trail } from "../trail/trail.ts";
import { boundaryAt, FOLDED, faultsOf, type Gist, gistOf, type TaskNode } from "./boundaries.ts";
import { type Hold, IndexFile, isDamage } from "./index-file.ts";

/** Each commit rewrites index pages all over the file, so a long history is folded in few of them. */
const BATCH = 10_000;
const MAX_BOUNDARIES = 20;

/** Which earlier tasks were stopped, folded from the trail. Only the trail is authority: the index is a cache. */
export class IntentGraph {
  readonly #trail: Pick<Trail, "feed" | "read">;
  readonly #path: string;
  #file: IndexFile | undefined;
  /** One question at a time, so that none folds into an index that another has emptied. */
  readonly #inTurn = pLimit(1);

  constructor(trail: Pick<Trail, "feed" | "read">, dataDirectory: string) {
    mkdirSync(dataDirectory, { recursive: true });
    this.#trail = trail;
    this.#path = join(dataDirectory, "intent-index.sqlite");
  }

  /** The boundaries that the submission comes back across: declines first, then the oldest. */
  boundariesFor(submission: Submission): Promise<Boundary[]> {
    const { repository, head } = submission;
    return this.#ask(repository, () => {
      if (!this.#index.hasBoundaries(repository)) return [];
      const keys = [head.tree, ...keysOf(objectiveOf(submission)), ...allMarksOf(submission)];
      return this.#index
        .candidates(repository, answerableFor(submission), keys)
        .filter((boundary) => returnAcross(boundary, submission))
        .sort((a, b) => Number(b.kind === "declined") - Number(a.kind === "declined"))
        .slice(0, MAX_BOUNDARIES);
    });
  }

  /** What this same tree was held with, unless it has passed or been approved since. */
  instrumentsThatHeld({ repository, head }: Submission): Promise<Hold[]> {
    return this.#ask(repository, () => this.#index.holds(repository, head.tree));
  }

  close(): void {
    this.#file?.close();
    this.#file = undefined;
  }

  get #index(): IndexFile {
    this.#file ??= new IndexFile(this.#path);
    return this.#file;
  }

  /** Answers from an index that is up to date. A damaged one is folded again from the trail. */
  #ask<Answer>(repository: string, question: () => Answer): Promise<Answer> {
    const attempt = () => this.#catchUp(repository).then(question);
    return this.#inTurn(() =>
      attempt().catch((error: unknown) => {
        if (!isDamage(error)) throw error;
        this.close();
        for (const suffix of ["", "-wal", "-shm"]) rmSync(this.#path + suffix, { force: true });
        return attempt();
      }),
    );
  }

  async #catchUp(repository: string): Promise<void> {
    const feed = (after?: string) => this.#trail.feed({ repository, types: FOLDED, after });
    const follower = new Follower(feed, await this.#cursorIn(repository));
    let batch: Gist[] = [];
    const flush = (): void => {
      const last = batch.at(-1);
      if (!last) return;
      this.#index.advance(repository, { cursor: follower.cursor ?? null, task: last.task, hash: last.hash }, () => {
        for (const gist of batch) this.#fold(gist);
      });
      batch = [];
    };
    for await (const record of follower.news()) {
      const gist = gistOf(record);
      if (gist && batch.push(gist) === BATCH) flush();
    }
    flush();
  }

  /** An index of another trail, or one that is ahead of a restored trail, starts again. */
  async #cursorIn(repository: string): Promise<string | undefined> {
    const progress = this.#index.progress(repository);
    if (!progress) return undefined;
    const records = await this.#trail.read(progress.task);
    if (records.some(({ hash }) => hash === progress.hash)) return progress.cursor ?? undefined;
    this.#index.empty();
    return undefined;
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
      const { tree = "" } = decided.fingerprint;
      if (!gist.heldWith) this.#index.endHolds(repository, tree);
      for (const instrument of gist.heldWith ?? [])
        this.#index.addHold(repository, tree, { instrument, task: gist.task });
      return decided;
    }
    if (gist.type === "declined") {
      this.#index.addBoundary(repository, position, boundaryAt(gist, node, "declined", gist.reason));
    } else if (node.decidedAt !== null) {
      // An approval covers the newest decision only, with the boundaries that it showed to the approver.
      this.#index.lift(gist.task, node.decidedAt);
      this.#index.endHolds(repository, node.fingerprint.tree ?? "");
      for (const task of node.cited) this.#index.lift(task);
    }
    return node;
  }
}
