import { join } from "node:path";
import type { Queue, QueueOptions } from "./queue.ts";
import { SqliteQueue } from "./sqlite.ts";

export function openQueue<Payload>(dataDirectory: string, options: QueueOptions<Payload>): Queue<Payload> {
  return new SqliteQueue(join(dataDirectory, "queue"), options);
}
