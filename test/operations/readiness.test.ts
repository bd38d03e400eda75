import { expect, onTestFinished, test, vi } from "vitest";
import { Outage } from "../../gate/schema/errors.ts";
import { Readiness } from "../../src/operations/readiness.ts";

const up = async () => {};

function withFakeClock(probes, needed) {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const readiness = new Readiness({ queue: up, trail: up, github: up, ...probes }, needed);
  const reportOver = async (ms) => (await Promise.all([readiness.report(), vi.advanceTimersByTimeAsync(ms)]))[0];
  return { readiness, reportOver };
}

test("a silent service is down, is asked once at a time, and shows its real error when that comes", async () => {
  const questions = [];
  const trail = () => new Promise((_, reject) => questions.push(reject));
  const { reportOver } = withFakeClock({ trail }, ["trail"]);
  await reportOver(10_000);
  expect(await reportOver(10_000)).toMatchObject({
    ready: false,
    services: { trail: { error: expect.stringContaining("no answer") } },
  });
  expect(questions).toHaveLength(1);
  questions[0](new Error("connection refused"));
  await reportOver(10_000);
  expect((await reportOver(10_000)).services.trail).toEqual({ status: "down", error: "connection refused" });
  expect(questions).toHaveLength(2);
});

test("the model is down for as long as real work says so", async () => {
  const { readiness, reportOver } = withFakeClock({}, ["queue"]);
  readiness.noteOutage(new Outage("model", "overloaded"), 1000);
  expect((await reportOver(120_000)).services.model).toEqual({ status: "down", error: "overloaded" });
  expect((await reportOver(0)).services.model).toEqual({ status: "unprobed" });
});
