import { randomUUID } from "node:crypto";
import { Queue as Bull } from "bullmq";
import { BullWorker, PREFIX, type StoredJob } from "./bullmq-worker.ts";
import { type Handler, type Job, type Queue, type QueueOptions, REMEMBER_MS } from "./queue.ts";
import { PromptConnection } from "./redis.ts";
import { RedisOrder } from "./redis-order.ts";

/** Only the key outlives a job: a payload holds people's text, unredacted. */
const FORGET_PAYLOADS = { removeOnComplete: true, removeOnFail: true };
/** The worker deals with a handler's errors. BullMQ sees only Redis's own, and those must not cost the job. */
const NEVER_GIVE_UP = { attempts: Number.MAX_SAFE_INTEGER, backoff: 1000, stackTraceLimit: 1 };

export interface BullOptions<Payload> extends QueueOptions<Payload> {
  /** How long a worker may be silent before its jobs go to another. */
  leaseMs?: number;
}

/** The queue that any number of processes share, on Redis or Valkey. */
export class BullQueue<Payload> implements Queue<Payload> {
  readonly #url: string;
  readonly #options: BullOptions<Payload>;
  readonly #connection: PromptConnection;
  readonly #bull: Bull<StoredJob>;
  readonly #order: RedisOrder;
  #worker: BullWorker<Payload> | undefined;

  private constructor(url: string, connection: PromptConnection, options: BullOptions<Payload>) {
    this.#url = url;
    this.#options = options;
    this.#connection = connection;
    const defaultJobOptions = { ...FORGET_PAYLOADS, ...NEVER_GIVE_UP };
    this.#bull = new Bull(options.name, { connection: connection.client, prefix: PREFIX, defaultJobOptions });
    // Each call that a broken connection fails reports it.
    this.#bull.on("error", () => {});
    this.#order = new RedisOrder(connection.client, this.#bull.toKey(""));
  }

  static async open<Payload>(url: string, options: BullOptions<Payload>): Promise<BullQueue<Payload>> {
    const queue = new BullQueue(url, await PromptConnection.open(url), options);
    try {
      await queue.#connection.reach(queue.#bull.waitUntilReady());
      return queue;
    } catch (error) {
      await queue.close();
      throw error;
    }
  }

  add(job: Job<Payload>): Promise<boolean> {
    return this.#connection.reach(this.#add(job));
  }

  work(handler: Handler<Payload>): void {
    this.#worker = new BullWorker(this.#url, this.#bull, this.#options, handler);
  }

  pending(): Promise<number> {
    return this.#connection.reach(this.#bull.getJobCountByTypes("waiting", "prioritized", "delayed", "active"));
  }

  async close(): Promise<void> {
    await this.#worker?.close();
    await this.#bull.close();
    this.#connection.close();
  }

  async #add({ key, lane, group, payload }: Job<Payload>): Promise<boolean> {
    const jobId = randomUUID();
    const priority = await this.#order.join(jobId, lane, group);
    const deduplication = { id: key, ttl: REMEMBER_MS };
    const stored = await this.#bull.add("job", { key, lane, payload, attempts: 0 }, { jobId, priority, deduplication });
    if (stored.id !== jobId) await this.#order.leave(jobId, lane);
    return stored.id === jobId;
  }
}
