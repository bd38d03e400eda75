import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { Redis } from "ioredis";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import { Outage } from "../../gate/schema/errors.ts";
import { BullQueue } from "../../src/queue/bullmq.ts";
import { retryDelay } from "../../src/queue/queue.ts";
import { SqliteQueue } from "../../src/queue/sqlite.ts";
import { scratchFolder } from "../support/repository.ts";
import { hasValkey, startValkey } from "../support/valkey.ts";

const valkey = hasValkey ? await startValkey() : null;
afterAll(() => valkey?.stop());

const PATIENTLY = { timeout: 30_000 };
const job = (key, lane = key, group = "") => ({ key, lane, group, payload: key });
const drained = (queue) => expect.poll(() => queue.pending(), PATIENTLY).toBe(0);

/** One stored queue, which can be opened any number of times. */
function stored(where) {
  const name = `jobs-${randomUUID()}`;
  const [ran, errors] = [[], []];
  const onError = (error, { key, retryInMs }) => errors.push([key, error.name, retryInMs]);
  async function open({ handler, concurrency = 2 } = {}) {
    const options = { name, schema: z.string(), concurrency, onError, leaseMs: 3000 };
    const queue = where.startsWith("redis:") ? await BullQueue.open(where, options) : new SqliteQueue(where, options);
    onTestFinished(() => queue.close());
    if (handler) queue.work(async (payload, signal) => ran.push(payload) && handler(payload, signal));
    return queue;
  }
  return { where, name, ran, errors, open };
}

const nothing = () => {};

describe.for(["SQLite", "BullMQ"])("%s", (kind) => {
  const it = test.skipIf(kind === "BullMQ" && !hasValkey);
  const fresh = () => stored(kind === "SQLite" ? scratchFolder() : valkey.url);

  it("runs a key once, whether it comes again before, with or after its job", async () => {
    const { open, ran } = fresh();
    const queue = await open({ handler: nothing });
    expect(await Promise.all([queue.add(job("a:1")), queue.add(job("a:1"))])).toEqual([true, false]);
    await drained(queue);
    expect(await queue.add(job("a:1"))).toBe(false);
    expect(ran).toEqual(["a:1"]);
  });

  it("lets a failing or unreadable job stop no other, and be added again", async () => {
    const { open, ran, errors } = fresh();
    const queue = await open({ handler: (payload) => payload === "bad" && Promise.reject(new TypeError("broken")) });
    for (const each of [job("bad", "one"), { ...job("odd", "one"), payload: 5 }, job("good", "one")])
      await queue.add(each);
    await drained(queue);
    expect(ran).toEqual(["bad", "good"]);
    expect(errors).toEqual([
      ["bad", "TypeError", null],
      ["odd", "ZodError", null],
    ]);
    expect(await queue.add(job("bad"))).toBe(true);
  });

  it("waits out an outage while other jobs go on", async () => {
    const { open, ran, errors } = fresh();
    const queue = await open();
    await queue.add(job("a", "one"));
    await queue.add(job("b", "one"));
    await queue.close();
    const worker = await open({ handler: () => ran.length === 1 && Promise.reject(new Outage("github", "down")) });
    await drained(worker);
    expect(ran).toEqual(["a", "b", "a"]);
    expect(errors).toEqual([["a", "Outage", 1000]]);
  });

  it("runs a lane's jobs in turn, and other lanes beside them", async () => {
    const { open, ran } = fresh();
    const release = Promise.withResolvers();
    const queue = await open({ handler: (payload) => payload === "first" && release.promise });
    for (const each of [job("first", "one"), job("second", "one"), job("other")]) await queue.add(each);
    await expect.poll(() => ran, PATIENTLY).toEqual(["first", "other"]);
    release.resolve();
    await drained(queue);
    expect(ran).toEqual(["first", "other", "second"]);
  });

  it("has groups take turns, and gives a latecomer no more than its share", async () => {
    const { open, ran } = fresh();
    const [reached, release] = [Promise.withResolvers(), Promise.withResolvers()];
    const add = async (queue, group, count) => {
      for (let index = 1; index <= count; index++) await queue.add(job(group + index, group + index, group));
    };
    const before = await open();
    await add(before, "a", 8);
    await before.close();
    const pause = () => {
      reached.resolve();
      return release.promise;
    };
    const queue = await open({ concurrency: 1, handler: (payload) => payload === "a4" && pause() });
    await reached.promise;
    await add(queue, "b", 3);
    release.resolve();
    await drained(queue);
    expect(ran.join(" ")).toBe("a1 a2 a3 a4 a5 b1 a6 b2 a7 b3 a8");
  });

  it("hands over, in order, the jobs that were running or waiting at a close", async () => {
    const { open, ran } = fresh();
    const first = await open({ handler: (_, signal) => once(signal, "abort") });
    await first.add(job("running", "one"));
    await first.add(job("waiting", "one"));
    await expect.poll(() => ran, PATIENTLY).toEqual(["running"]);
    await first.close();
    await drained(await open({ handler: nothing }));
    expect(ran).toEqual(["running", "running", "waiting"]);
  });

  it("takes up a killed worker's jobs, in order", async () => {
    const { open, ran, where, name } = fresh();
    const before = await open();
    await before.add(job("taken", "one"));
    await before.add(job("behind", "one"));
    await before.close();
    const worker = spawn(process.execPath, [`${import.meta.dirname}/stuck-worker.ts`, where, name]);
    onTestFinished(() => void worker.kill("SIGKILL"));
    expect(String(await once(worker.stdout, "data"))).toMatch(/^(taken)+$/);
    worker.kill("SIGKILL");
    await once(worker, "exit");
    await drained(await open({ handler: nothing }));
    expect(ran).toEqual(["taken", "behind"]);
  });
});

describe.skipIf(!hasValkey)("BullMQ alone", () => {
  test("two workers share the jobs, and keep each lane in order with one job at a time", async () => {
    const { open, ran, name } = stored(valkey.url);
    const [inside, overlaps, workers] = [new Set(), [], new Set()];
    const handlerOf = (worker) => async (payload) => {
      if (inside.has(payload[0])) overlaps.push(payload);
      inside.add(payload[0]);
      workers.add(worker);
      await setTimeout(20);
      inside.delete(payload[0]);
    };
    const [queue] = await Promise.all([1, 2].map((worker) => open({ handler: handlerOf(worker) })));
    const keys = [..."abcd"].flatMap((lane) => [1, 2, 3, 4, 5].map((index) => lane + index));
    for (const key of keys) await queue.add(job(key, key[0]));
    await drained(queue);
    expect(ran.toSorted((one, other) => one[0].localeCompare(other[0]))).toEqual(keys);
    expect({ overlaps, workers: workers.size }).toEqual({ overlaps: [], workers: 2 });

    const redis = new Redis(valkey.url);
    onTestFinished(() => redis.disconnect());
    expect([...(await redis.keys(`*:${name}:lane:*`)), ...(await redis.keys(`*:${name}:*-*-*`))]).toEqual([]);
  });

  test("while the server is away a job is refused with the cause, and afterwards work goes on", async () => {
    const own = await startValkey();
    onTestFinished(own.stop);
    const { open, ran } = stored(own.url);
    const release = Promise.withResolvers();
    const queue = await open({ handler: () => release.promise });
    await queue.add(job("before"));
    await expect.poll(() => ran, PATIENTLY).toEqual(["before"]);
    await own.kill();
    release.resolve();
    await expect.poll(() => queue.add(job("during")).catch(String), PATIENTLY).toMatch(/^Outage: .*ECONNREFUSED/);
    await own.start();
    await expect.poll(() => queue.add(job("after")), PATIENTLY).toBe(true);
    await drained(queue);
    expect([...new Set(ran)]).toEqual(["before", "after"]);
  });
});

test("the wait doubles up to a cap, and is never shorter than the service asked", () => {
  const outage = (retryAfterMs) => new Outage("github", "down", { retryAfterMs });
  expect([0, 1, 2, 5000].map((attempts) => retryDelay(outage(), attempts))).toEqual([1000, 2000, 4000, 300_000]);
  expect(retryDelay(outage(900_000), 0)).toBe(900_000);
});
