import { json, type Routes } from "./http.ts";
import type { Metrics } from "./metrics.ts";
import type { Queues } from "./queues.ts";
import type { Readiness } from "./readiness.ts";

/** What every role answers. */
export function statusRoutes(readiness: Readiness, metrics: Metrics, queues: Queues): Routes {
  return {
    // Probot's own, which its deployment guides point health checks at.
    "GET /ping": async () => ({ status: 200, type: "text/plain", body: "PONG" }),
    "GET /healthz": async () => json(200, { alive: true }),
    "GET /readyz": async () => {
      const report = await readiness.report();
      return json(report.ready ? 200 : 503, report);
    },
    "GET /metrics": async () => {
      const body = await metrics.text(queues, await readiness.report());
      return { status: 200, type: metrics.contentType, body };
    },
  };
}
