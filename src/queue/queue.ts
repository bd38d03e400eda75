import type * as z from "zod";
import { Outage } from "../../gate/schema/errors.ts";

export interface Job<Payload> {
  /** A job whose key is already known is dropped, unless that earlier job failed. */
  key: string;
  /** Jobs of one lane run one at a time, in order. One that waits out an outage lets the others pass. */
  lane: string;
  /** Groups take turns, so that one's backlog does not hold up another. */
  group: string;
  payload: Payload;
}

/** `signal` aborts when the queue closes. A job may run more than once, so a handler must be idempotent. */
export type Handler<Payload> = (payload: Payload, signal: AbortSignal) => Promise<unknown>;

export interface QueueOptions<Payload> {
  name: string;
  schema: z.ZodType<Payload>;
  concurrency: number;
  /** `retryInMs` is null for a job that is given up. */
  onError(error: unknown, job: { key: string; retryInMs: number | null }): void;
}

export interface Queue<Payload> {
  /** Resolves once the job is durable; false for a duplicate. */
  add(job: Job<Payload>): Promise<boolean>;
  /** Starts running jobs. An `Outage` is waited out; any other error fails that job alone. */
  work(handler: Handler<Payload>): void;
  /** How many jobs are waiting or running. */
  pending(): Promise<number>;
  /** Aborts running jobs, and waits a few seconds at most. They run again elsewhere, or after the next start. */
  close(): Promise<void>;
}

/** How long a key is known. GitHub can redeliver for up to a week. */
export const REMEMBER_MS = 8 * 24 * 3_600_000;

const FIRST_RETRY_MS = 1000;
const LONGEST_BACKOFF_MS = 5 * 60_000;

/** How long to wait before the next attempt, or null when waiting will not help. */
export function retryDelay(error: unknown, earlierAttempts: number): number | null {
  if (!(error instanceof Outage)) return null;
  const backoff = Math.min(FIRST_RETRY_MS * 2 ** earlierAttempts, LONGEST_BACKOFF_MS);
  return Math.max(backoff, error.retryAfterMs ?? 0);
}
