import { addAbortListener } from "node:events";
import { within } from "./deadline.ts";
import { type Handler, type QueueOptions, retryDelay } from "./queue.ts";

/** How long an aborted handler has to clean up before its job is handed over regardless. */
export const GRACE_MS = 5000;

export type Outcome = { kind: "done" | "failed" | "interrupted" } | { kind: "postponed"; delayMs: number };

/** Runs a stored job once, and says what its queue should do with it. */
export async function attempt<Payload>(
  { schema, onError }: QueueOptions<Payload>,
  handler: Handler<Payload>,
  { key, payload, attempts }: { key: string; payload: unknown; attempts: number },
  signal: AbortSignal,
): Promise<Outcome> {
  try {
    signal.throwIfAborted();
    await withGrace(handler(schema.parse(payload), signal), signal);
    return { kind: signal.aborted ? "interrupted" : "done" };
  } catch (error) {
    if (signal.aborted) return { kind: "interrupted" };
    const delayMs = retryDelay(error, attempts);
    onError(error, { key, retryInMs: delayMs });
    return delayMs === null ? { kind: "failed" } : { kind: "postponed", delayMs };
  }
}

async function withGrace(work: Promise<unknown>, signal: AbortSignal): Promise<void> {
  const aborted = Promise.withResolvers<unknown>();
  using _listener = addAbortListener(signal, aborted.resolve);
  await Promise.race([work, aborted.promise.then(() => within(GRACE_MS, work, () => null))]);
}
