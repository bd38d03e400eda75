import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Pacer } from "../../sandbox/runs/pacer.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Three small runs beside a whole suite that usually takes 8 s. */
function paced(cores) {
  const whole = Promise.withResolvers();
  const pacer = new Pacer(whole.promise, Promise.resolve(8000), cores);
  const started = [];
  const start = () => {
    started.push(Promise.withResolvers());
    return started.at(-1).promise;
  };
  const startedAfter = (milliseconds) => vi.advanceTimersByTimeAsync(milliseconds).then(() => started.length);
  return { whole, started, startedAfter, results: [1, 2, 3].map(() => pacer.pace(start)) };
}

test("small runs leave one core to the whole suite", async () => {
  expect(await paced(3).startedAfter(0)).toBe(2);
  const { started, startedAfter, results } = paced(2);
  expect(await startedAfter(0)).toBe(1);
  started[0].resolve("first");
  expect([await results[0], await startedAfter(0)]).toEqual(["first", 2]);
});

test("a long small run holds up the next for an eighth of the suite", async () => {
  const { startedAfter } = paced(2);
  expect([await startedAfter(999), await startedAfter(1)]).toEqual([1, 2]);
});

test("nothing waits once the whole suite has ended", async () => {
  const { whole, startedAfter } = paced(1);
  whole.resolve();
  expect(await startedAfter(0)).toBe(3);
});
