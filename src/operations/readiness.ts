import { redact } from "../../gate/facts/secrets/redact.ts";
import { messageOf, type Outage } from "../../gate/schema/errors.ts";
import { within } from "../queue/deadline.ts";

/** Anybody may ask, so an answer is reused: asking must not spend the App's rate limit. */
const FRESH_MS = 5000;
const PATIENCE_MS = 3000;
/** After a failed call, the model counts as down until the retry is due and has had this long to fail as well. */
const RETRY_ALLOWANCE_MS = 60_000;

export type Health = { status: "up" | "unprobed" } | { status: "down"; error: string };
type Service = Outage["service"];
type Probed = Exclude<Service, "model">;

export interface Report {
  ready: boolean;
  services: Record<Service, Health>;
}

const down = (error: unknown): Health => ({ status: "down", error: redact(messageOf(error)) });

/** Asks one service, with at most one question outstanding. */
function probe(ask: () => Promise<unknown>): () => Promise<Health> {
  let answer: Promise<Health>;
  let last: Health | undefined;
  let freshUntil = 0;
  const askAgain = async (): Promise<Health> => {
    freshUntil = Number.POSITIVE_INFINITY;
    last = await ask().then((): Health => ({ status: "up" }), down);
    freshUntil = Date.now() + FRESH_MS;
    return last;
  };
  // An SDK may retry for a minute before it gives the real error, so the last one is kept meanwhile.
  const late = (): Health => (last?.status === "down" ? last : down(`no answer within ${PATIENCE_MS / 1000} seconds`));
  return () => {
    if (Date.now() >= freshUntil) answer = askAgain();
    return within(PATIENCE_MS, answer, late);
  };
}

/** How each outside service is doing. A call to the model costs money, so it is judged by real work alone. */
export class Readiness {
  readonly #probes: Record<Probed, () => Promise<Health>>;
  readonly #needed: Probed[];
  #modelFailure: { health: Health; until: number } | undefined;

  /** The process is ready while the `needed` services are up. */
  constructor({ queue, trail, github }: Record<Probed, () => Promise<unknown>>, needed: Probed[]) {
    this.#probes = { queue: probe(queue), trail: probe(trail), github: probe(github) };
    this.#needed = needed;
  }

  noteOutage(outage: Outage, retryInMs: number): void {
    if (outage.service !== "model") return;
    this.#modelFailure = { health: down(outage), until: Date.now() + retryInMs + RETRY_ALLOWANCE_MS };
  }

  async report(): Promise<Report> {
    const probes = this.#probes;
    const [queue, trail, github] = await Promise.all([probes.queue(), probes.trail(), probes.github()]);
    const failure = this.#modelFailure;
    const model: Health = failure && Date.now() < failure.until ? failure.health : { status: "unprobed" };
    const services = { queue, trail, github, model };
    return { ready: this.#needed.every((name) => services[name].status === "up"), services };
  }
}
