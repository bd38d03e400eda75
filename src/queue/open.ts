import { join } from "node:path";
import type { Queue, QueueOptions } from "./queue.ts";
import { SqliteQueue } from "./sqlite.ts";

/** BullMQ where there is a Redis address, and otherwise SQLite in the data directory. */
export async function openQueue<Payload>(
  { dataDirectory, redisUrl }: { dataDirectory: string; redisUrl?: string | undefined },
  options: QueueOptions<Payload>,
): Promise<Queue<Payload>> {
  if (!redisUrl) return new SqliteQueue(join(dataDirectory, "queue"), options);
  const { BullQueue } = await import("./bullmq.ts");
  return BullQueue.open(redisUrl, options);
}
