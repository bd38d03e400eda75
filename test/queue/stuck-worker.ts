/** A worker that takes a job and never ends it, for a test to kill. */
import * as z from "zod";
import { BullQueue } from "../../src/queue/bullmq.ts";
import { SqliteQueue } from "../../src/queue/sqlite.ts";

const [where = "", name = ""] = process.argv.slice(2);
const options = { name, schema: z.string(), concurrency: 2, leaseMs: 1500, onError() {} };
const queue = where.startsWith("redis:") ? await BullQueue.open(where, options) : new SqliteQueue(where, options);
queue.work((payload) => new Promise(() => setInterval(() => process.stdout.write(payload), 50)));
