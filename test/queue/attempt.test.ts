import { expect, onTestFinished, test, vi } from "vitest";
import * as z from "zod";
import { attempt, GRACE_MS } from "../../src/queue/attempt.ts";

test("a handler that ignores its signal does not hold up the hand-over", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const closing = new AbortController();
  const job = { key: "a", payload: "a", attempts: 0 };
  const outcome = attempt({ schema: z.string() }, () => new Promise(() => {}), job, closing.signal);
  closing.abort();
  await vi.advanceTimersByTimeAsync(GRACE_MS);
  expect(await outcome).toEqual({ kind: "interrupted" });
});
