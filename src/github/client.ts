import { Octokit } from "@octokit/rest";
import { assertAllowed } from "./allowed-calls.ts";
import { asOutage } from "./failures.ts";

const TIMEOUT_MS = 60_000;

/** Reads the whole answer here: Octokit takes a body that breaks off for an empty one, which would read as "none yet". */
const fetchWhole: typeof fetch = async (url, options) => {
  const response = await fetch(url, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) });
  await response.clone().arrayBuffer();
  return response;
};

/** Failures reach the log through whoever handles them; Octokit would also print each expected 404. */
const silent = { debug() {}, info() {}, warn() {}, error() {} };

/** A client that never retries: a repeated POST could double its effect, so the queue repeats the whole step. */
export function createClient(baseUrl: string, token: string): Octokit {
  const client = new Octokit({
    baseUrl,
    auth: token,
    userAgent: "assay",
    log: silent,
    request: { fetch: fetchWhole },
  });
  client.hook.before("request", ({ method, url }) => assertAllowed(method, url));
  client.hook.error("request", (error) => {
    throw asOutage(error);
  });
  return client;
}
