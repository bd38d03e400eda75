import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener } from "node:http";
import type { Logger } from "pino";
import { InputError, messageOf } from "../../gate/schema/errors.ts";
import { within } from "../queue/deadline.ts";

/** How long a request that is under way at a close has to finish. */
const DRAIN_MS = 3000;
/** Longer than a load balancer keeps an idle connection, so that it never sends a delivery into one that is closing. */
const KEEP_ALIVE_MS = 620_000;

export interface Answer {
  status: number;
  type: string;
  body: string;
}

export type Route = (request: IncomingMessage) => Promise<Answer>;
/** By "METHOD /path". */
export type Routes = Record<string, Route>;

export const json = (status: number, body: object): Answer => ({
  status,
  type: "application/json",
  body: `${JSON.stringify(body)}\n`,
});

const notFound: Route = async () => json(404, { error: "not found" });

/** Resolves once it listens. `pages` gets every request that is no route's. */
export async function listen(
  { host, port }: { host: string; port: number },
  routes: Routes,
  log: Logger,
  pages?: RequestListener,
): Promise<{ close(): Promise<void> }> {
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, async (request, response) => {
    const route = routes[`${request.method} ${request.url?.split("?")[0]}`];
    if (!route && pages) return pages(request, response);
    const { status, type, body } = await (route ?? notFound)(request).catch((error: unknown) => {
      log.error({ err: error }, "A request failed");
      return json(500, { error: "the request failed; see the server's log" });
    });
    if (!server.listening || status === 413) response.setHeader("connection", "close");
    response.writeHead(status, { "content-type": type }).end(body);
  });
  await once(server.listen(port, host), "listening").catch((error: unknown) => {
    throw new InputError(`could not listen: ${messageOf(error)}`);
  });
  return {
    async close() {
      await within<unknown>(DRAIN_MS, once(server.close(), "close"), () => server.closeAllConnections());
    },
  };
}
