import { Redis } from "ioredis";
import { messageOf, Outage } from "../../gate/schema/errors.ts";

/** Storing a delivery takes up to three commands, and GitHub waits 10 seconds for its answer. */
const COMMAND_TIMEOUT_MS = 2500;

/** A connection that fails at once while the server is away, so that nothing unstored is acknowledged. */
export class PromptConnection {
  readonly client: Redis;
  #lastError: unknown;

  private constructor(url: string) {
    const promptly = { enableOfflineQueue: false, maxRetriesPerRequest: 0, commandTimeout: COMMAND_TIMEOUT_MS };
    this.client = new Redis(url, { ...promptly, lazyConnect: true });
    this.client.on("error", (error) => {
      this.#lastError = error instanceof AggregateError ? error.errors[0] : error;
    });
    this.client.on("ready", () => {
      this.#lastError = undefined;
    });
  }

  static async open(url: string): Promise<PromptConnection> {
    const connection = new PromptConnection(url);
    try {
      await connection.reach(connection.client.connect());
      return connection;
    } catch (error) {
      connection.close();
      throw error;
    }
  }

  /** Turns a failure into an `Outage` that names its cause, which the command's own error does not. */
  reach<Answer>(request: Promise<Answer>): Promise<Answer> {
    return request.catch((error: unknown) => {
      throw new Outage("queue", `the server at REDIS_URL failed: ${messageOf(this.#lastError ?? error)}`);
    });
  }

  close(): void {
    this.client.disconnect();
  }
}

/** A worker's connection: its commands wait until the server is back. Readiness reports the outage. */
export function patientConnection(url: string): Redis {
  return new Redis(url, { maxRetriesPerRequest: null }).on("error", () => {});
}
