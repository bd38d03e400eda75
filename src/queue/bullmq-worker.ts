import { type Queue as Bull, type Job as BullJob, DelayedError, WaitingError, Worker } from "bullmq";
import type { Redis } from "ioredis";
import { attempt, GRACE_MS } from "./attempt.ts";
import type { BullOptions } from "./bullmq.ts";
import { within } from "./deadline.ts";
import type { Handler } from "./queue.ts";
import { patientConnection } from "./redis.ts";
import { RedisOrder } from "./redis-order.ts";

export const PREFIX = "assay";
/** Long enough to outlast the gate's own work on a large patch, during which no timer runs. */
const LEASE_MS = 30_000;
/** A job whose worker died this often is taken to be the cause, and fails. */
const DEATHS_ALLOWED = 10;
/** A job behind another in its lane is woken when that one ends. It also looks by itself, in case it missed that. */
const LOOK_AGAIN_MS = 1000;
const HAND_OVER_MS = GRACE_MS + 1000;

export interface StoredJob {
  key: string;
  lane: string;
  payload: unknown;
  /** How many outages it has met. */
  attempts: number;
}

/** The half of `BullQueue` that runs jobs. */
export class BullWorker<Payload> {
  readonly #bull: Bull<StoredJob>;
  readonly #options: BullOptions<Payload>;
  readonly #handler: Handler<Payload>;
  readonly #redis: Redis;
  readonly #order: RedisOrder;
  readonly #worker: Worker<StoredJob>;
  readonly #closing = new AbortController();

  constructor(url: string, bull: Bull<StoredJob>, options: BullOptions<Payload>, handler: Handler<Payload>) {
    const { name, concurrency, leaseMs = LEASE_MS } = options;
    this.#bull = bull;
    this.#options = options;
    this.#handler = handler;
    this.#redis = patientConnection(url);
    this.#order = new RedisOrder(this.#redis, bull.toKey(""));
    const leases = { lockDuration: leaseMs, stalledInterval: leaseMs / 6, maxStalledCount: DEATHS_ALLOWED };
    const settings = { connection: this.#redis, prefix: PREFIX, concurrency, runRetryDelay: 1000, ...leases };
    this.#worker = new Worker(name, (job, _token, leaseLost) => this.#run(job, leaseLost), settings);
    this.#worker.on("lockRenewalFailed", (ids) => {
      for (const id of ids) this.#worker.cancelJob(id);
    });
    this.#worker.on("drained", () => this.#order.restartTurns().catch(() => {}));
    this.#worker.on("failed", (job, error) => job && this.#onBullFailure(job, error));
    // BullMQ reconnects by itself, and readiness reports the outage.
    this.#worker.on("error", () => {});
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await within(HAND_OVER_MS, this.#worker.close(), () => {});
    this.#redis.disconnect();
  }

  async #run(job: BullJob<StoredJob>, leaseLost?: AbortSignal): Promise<void> {
    const { id = "", data } = job;
    if (!(await this.#order.enter(id, data.lane, job.priority))) return postpone(job, LOOK_AGAIN_MS);

    const signal = AbortSignal.any([this.#closing.signal, ...(leaseLost ? [leaseLost] : [])]);
    const outcome = await attempt(this.#options, this.#handler, data, signal);
    if (outcome.kind === "interrupted") {
      await job.moveToWait(job.token);
      throw new WaitingError();
    }
    await this.#wake(await this.#order.leave(id, data.lane));
    if (outcome.kind === "failed") await job.removeDeduplicationKey();
    if (outcome.kind !== "postponed") return;
    await job.updateData({ ...data, attempts: data.attempts + 1 });
    return postpone(job, outcome.delayMs);
  }

  /** It fails for a job that is not asleep, which needs no waking. */
  async #wake(id: string | null): Promise<void> {
    if (!id) return;
    await this.#bull
      .getJob(id)
      .then((job) => job?.promote())
      .catch(() => {});
  }

  #onBullFailure({ data: { key }, finishedOn, delay }: BullJob<StoredJob>, error: Error): void {
    if (finishedOn) this.#bull.removeDeduplicationKey(key).catch(() => {});
    this.#options.onError(error, { key, retryInMs: finishedOn ? null : delay });
  }
}

async function postpone(job: BullJob<StoredJob>, delayMs: number): Promise<never> {
  await job.moveToDelayed(Date.now() + delayMs, job.token);
  throw new DelayedError();
}
