import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import { Outage } from "../../gate/schema/errors.ts";
import { openQueue } from "../../src/queue/open.ts";
import { retryDelay } from "../../src/queue/queue.ts";
import { scratchFolder } from "../support/repository.ts";

const job = (key, lane = key) => ({ key, lane, payload: key });
const drained = (queue) => expect.poll(() => queue.pending(), { timeout: 30_000 }).toBe(0);

function open(directory, errors = []) {
  const onError = (error, { key, retryInMs }) => errors.push([key, error.name, retryInMs]);
  return openQueue(directory, { name: "jobs", schema: z.string(), concurrency: 2, onError });
}

function working(handler, directory = scratchFolder()) {
  const [ran, errors] = [[], []];
  const queue = open(directory, errors);
  onTestFinished(() => queue.close());
  queue.work(async (payload) => {
    ran.push(payload);
    await handler(payload, ran);
  });
  return { queue, ran, errors };
}

test("a key runs once, whether it comes again before or after its job has run", async () => {
  const { queue, ran } = working(() => {});
  expect([await queue.add(job("a")), await queue.add(job("a"))]).toEqual([true, false]);
  await drained(queue);
  expect(await queue.add(job("a"))).toBe(false);
  expect(ran).toEqual(["a"]);
});

test("a failing or unreadable job stops no other, and may be added again", async () => {
  const { queue, ran, errors } = working((payload) => payload === "bad" && Promise.reject(new TypeError("broken")));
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

test("an outage is waited out while other jobs go on", async () => {
  const { queue, ran, errors } = working((_, ran) => ran.length === 1 && Promise.reject(new Outage("github", "down")));
  await queue.add(job("a", "one"));
  await queue.add(job("b", "one"));
  await drained(queue);
  expect(ran).toEqual(["a", "b", "a"]);
  expect(errors).toEqual([["a", "Outage", 1000]]);
});

test("the wait doubles up to a cap, and is never shorter than the service asked", () => {
  const outage = (retryAfterMs) => new Outage("github", "down", { retryAfterMs });
  expect([0, 1, 2, 5000].map((attempts) => retryDelay(outage(), attempts))).toEqual([1000, 2000, 4000, 300_000]);
  expect(retryDelay(outage(900_000), 0)).toBe(900_000);
});

test("jobs of one lane take turns, and other lanes run beside them", async () => {
  const release = Promise.withResolvers();
  const { queue, ran } = working((payload) => payload === "first" && release.promise);
  for (const each of [job("first", "one"), job("second", "one"), job("other")]) await queue.add(each);
  await expect.poll(() => ran).toEqual(["first", "other"]);
  release.resolve();
  await drained(queue);
  expect(ran).toEqual(["first", "other", "second"]);
});

test("jobs that were running or waiting at a close run after the next start", async () => {
  const directory = scratchFolder();
  const started = Promise.withResolvers();
  const first = open(directory);
  first.work((_, signal) => {
    started.resolve();
    return once(signal, "abort");
  });
  await first.add(job("running", "one"));
  await first.add(job("waiting", "one"));
  await started.promise;
  await first.close();

  const { queue, ran } = working(() => {}, directory);
  await drained(queue);
  expect(ran).toEqual(["running", "waiting"]);
});
