import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import { Outage } from "../../gate/schema/errors.ts";
import type { Handler, Queue } from "../queue/queue.ts";
import type { Report } from "./readiness.ts";

/** Every label has a few fixed values, so none can name a repository, an installation or a person. */
export class Metrics {
  readonly #registry = new Registry();
  readonly #webhooks = new Histogram({
    ...this.#named("webhook_seconds", "Time to answer a webhook, by the answer's status", "status"),
    buckets: [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 10],
  });
  readonly #jobs = new Histogram({
    ...this.#named("job_seconds", "Time spent on each attempt at a job", "queue", "outcome"),
    buckets: [0.1, 1, 5, 15, 60, 300, 1200],
  });
  readonly #outages = new Counter(this.#named("outages_total", "Attempts that an outage put off", "service"));
  readonly #pending = new Gauge(this.#named("jobs_pending", "Jobs waiting or running, in all processes", "queue"));
  readonly #up = new Gauge(this.#named("service_up", "Whether an outside service answers", "service"));
  readonly contentType = this.#registry.contentType;

  constructor() {
    collectDefaultMetrics({ register: this.#registry });
  }

  /** Starts a clock, which the returned function stops. */
  timeWebhook(): (status: number) => void {
    const stop = this.#webhooks.startTimer();
    return (status) => stop({ status });
  }

  timing<Payload>(queue: string, handler: Handler<Payload>): Handler<Payload> {
    return async (payload, signal) => {
      const stop = this.#jobs.startTimer({ queue });
      try {
        await handler(payload, signal);
        stop({ outcome: "done" });
      } catch (error) {
        if (error instanceof Outage) this.#outages.inc({ service: error.service });
        stop({ outcome: error instanceof Outage || signal.aborted ? "postponed" : "failed" });
        throw error;
      }
    };
  }

  /** A figure that cannot be read is left out, never shown as zero. */
  async text(queues: Record<string, Pick<Queue<unknown>, "pending">>, { services }: Report): Promise<string> {
    for (const [service, { status }] of Object.entries(services)) {
      if (status === "unprobed") this.#up.remove({ service });
      else this.#up.set({ service }, Number(status === "up"));
    }
    const counts = Object.entries(queues).map(([queue, jobs]) =>
      jobs.pending().then(
        (count) => this.#pending.set({ queue }, count),
        () => this.#pending.remove({ queue }),
      ),
    );
    await Promise.all(counts);
    return this.#registry.metrics();
  }

  #named<Label extends string>(name: string, help: string, ...labelNames: Label[]) {
    return { name: `assay_${name}`, help, labelNames, registers: [this.#registry] };
  }
}
