import type { Logger } from "pino";
import * as z from "zod";
import { Outage } from "../../gate/schema/errors.ts";
import type { Access } from "./access.ts";

const MINUTE_MS = 60_000;
/** The wait after the first failure, the second, and so on. The last falls within the three days that GitHub keeps. */
const WAIT_MINUTES = [0, 0, 0, 5, 15, 60, 240, 720, 1440];
/** An attempt can enter GitHub's list some minutes after the time that it bears. */
const OVERLAP_MS = 10 * MINUTE_MS;
/** GitHub allows about 180 writes a minute to one endpoint. */
const MOST_IN_A_SWEEP = 150;
const NEXT_PAGE = /<([^>]+)>;\s*rel="next"/;

/** One try at a delivery. A redelivery has the same `guid` and a new `id`, which may be past 2^53. */
const Attempt = z.object({
  id: z.union([z.bigint(), z.int()]),
  guid: z.string(),
  status: z.string(),
  delivered_at: z.coerce.date(),
});
type Attempt = z.infer<typeof Attempt>;

interface Missed {
  guid: string;
  /** Newest first. */
  failures: Attempt[];
  /** When GitHub was last asked for it, and how often: a request that GitHub refuses leaves no attempt to count. */
  asked: { at: number; times: number };
}

/** GitHub never sends a webhook again by itself. This finds those that never arrived, and asks. */
export class MissedDeliveries {
  readonly #access: Access;
  readonly #log: Logger;
  readonly #missed = new Map<string, Missed>();
  #readUpTo = 0;
  #limitedUntil = 0;

  constructor(access: Access, log: Logger) {
    this.#access = access;
    this.#log = log;
  }

  async recover(): Promise<void> {
    if (Date.now() < this.#limitedUntil) return;
    try {
      await this.#catchUp();
      const due = [...this.#missed.values()].filter(isDue);
      for (const missed of due.slice(0, MOST_IN_A_SWEEP)) await this.#askFor(missed);
    } catch (error) {
      if (error instanceof Outage) this.#limitedUntil = Date.now() + (error.retryAfterMs ?? 0);
      throw error;
    }
  }

  /** Oldest first, so that deliveries are asked for in the order in which they happened. */
  async #catchUp(): Promise<void> {
    const attempts = (await Array.fromAsync(this.#attemptsSince(this.#readUpTo - OVERLAP_MS))).reverse();
    const arrived = new Set(attempts.filter(({ status }) => status === "OK").map(({ guid }) => guid));
    for (const attempt of attempts) {
      if (arrived.has(attempt.guid)) this.#missed.delete(attempt.guid);
      else this.#noteFailure(attempt);
      this.#readUpTo = Math.max(this.#readUpTo, attempt.delivered_at.getTime());
    }
  }

  #noteFailure(attempt: Attempt): void {
    const { guid } = attempt;
    const missed = this.#missed.get(guid) ?? { guid, failures: [], asked: { at: 0, times: 0 } };
    this.#missed.set(guid, missed);
    if (missed.failures.some(({ id }) => id === attempt.id)) return;
    if (missed.failures.unshift(attempt) === WAIT_MINUTES.length + 1) {
      this.#log.error({ delivery: guid, status: attempt.status }, "Gave up on a delivery that keeps failing");
    }
  }

  async *#attemptsSince(time: number): AsyncGenerator<Attempt> {
    let cursor: string | undefined;
    do {
      const { apps } = await this.#access.asApp();
      const { data, headers } = await apps.listWebhookDeliveries({ per_page: 100, cursor });
      for (const attempt of z.array(Attempt).parse(data)) {
        if (attempt.delivered_at.getTime() < time) return;
        yield attempt;
      }
      const next = NEXT_PAGE.exec(headers.link ?? "")?.[1];
      cursor = (next && new URL(next).searchParams.get("cursor")) || undefined;
    } while (cursor);
  }

  async #askFor(missed: Missed): Promise<void> {
    const { guid, failures, asked } = missed;
    try {
      const { apps } = await this.#access.asApp();
      await apps.redeliverWebhookDelivery({ delivery_id: failures[0]?.id as number });
      this.#log.info({ delivery: guid }, "Asked GitHub for a missed delivery");
    } catch (error) {
      if (error instanceof Outage && error.retryAfterMs !== undefined) throw error;
      this.#log.warn({ delivery: guid, err: error }, "GitHub did not send a missed delivery again");
    }
    missed.asked = { at: Date.now(), times: asked.times + 1 };
  }
}

function isDue({ failures, asked }: Missed): boolean {
  const wait = WAIT_MINUTES[Math.max(failures.length - 1, asked.times)];
  const lastTried = Math.max(failures[0]?.delivered_at.getTime() ?? 0, asked.at);
  return wait === 0 || (wait !== undefined && Date.now() >= lastTried + wait * MINUTE_MS);
}
