import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { INSIDE_FILES } from "../../sandbox/own-files.ts";
import { TestWatch } from "../../sandbox/runs/hang-limit.ts";
import { Pace } from "../../sandbox/runs/pace.ts";
import { scratchFolder } from "../support/repository.ts";
import { manifest, nodeTests, sandboxed } from "./gathering.ts";

// The suite's share of the budget is over at once, and every other limit stays as it is.
vi.mock("node:timers/promises", async (original) => {
  const timers = await original();
  return { ...timers, setTimeout: (delay, ...rest) => timers.setTimeout(delay === 300_000 ? 1 : delay, ...rest) };
});

const TIMED_OUT = { trouble: { kind: "timeout" }, milliseconds: 1 };
const ENDED = { trouble: null, milliseconds: 1 };
const untilStopped = (signal) => once(signal, "abort").then(() => signal.throwIfAborted());

test("a hang on base stops the lesser runs, and no other starts", async () => {
  const pace = new Pace();
  const repeat = pace.follow("lesser", "repeat", untilStopped);
  await pace.follow("base", "base", async () => TIMED_OUT);
  await expect(repeat).rejects.toThrow("called off");
  await expect(pace.follow("head", "head", async () => ENDED)).rejects.toThrow("called off");
});

test("a hang at head leaves the base to end, and one in a lesser run stops only its like", async () => {
  const pace = new Pace();
  await pace.follow("lesser", "one", async () => TIMED_OUT);
  await expect(pace.follow("lesser", "one", async () => ENDED)).rejects.toThrow("called off");
  expect(await pace.follow("lesser", "other", async () => ENDED)).toBe(ENDED);
  await pace.follow("head", "head", async () => TIMED_OUT);
  expect(await pace.follow("base", "base", async (signal) => signal.throwIfAborted() ?? ENDED)).toBe(ENDED);
});

test("one test may run for three minutes, however long the suite takes", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  let [running, limit] = [undefined, undefined];
  using watch = new TestWatch(20, async () => running);
  watch.limit.then((reached) => (limit = reached));
  for (running of [undefined, undefined, "a", "b", "c"]) await vi.advanceTimersByTimeAsync(170_000);
  expect(limit).toBeUndefined();
  await vi.advanceTimersByTimeAsync(30_000);
  expect(limit.trouble.error).toContain("180 s");
});

test("Python's runner tells which test is running", () => {
  const folder = scratchFolder();
  const check = 'self.assertEqual(open("running").read(), "test_a.A.test_one")';
  writeFileSync(
    join(folder, "test_a.py"),
    `import unittest\nclass A(unittest.TestCase):\n  def test_one(self): ${check}\n`,
  );
  const options = {
    cwd: folder,
    env: { ...process.env, ASSAY_OUT: folder, ASSAY_TREE: folder, HOME: folder },
    stdio: "pipe",
  };
  execFileSync("python3", ["-B", join(INSIDE_FILES, "python/assay_unittest.py"), "report", "test_a.py"], options);
  expect(readFileSync(join(folder, "running"), "utf8")).toBe("");
});

const near = (...lines) => nodeTests(['import { one } from "../one.js";', ...lines].join("\n"));
const project = (far) => ({
  "package.json": manifest(),
  "one.js": "export const one = 1;\n",
  "test/near.test.js": near('test("is one", () => assert.equal(one, 1));'),
  "test/far.test.js": nodeTests(far),
});
const reaching = (files) => ({ reachable: { files: async () => files, isTest: (path) => path.startsWith("test/") } });
const BREAKS = { "one.js": "export const one = 2;\n" };

test("of a slow suite only the reachable files run, on both sides, and the next patch starts with them", async () => {
  const { suite, progress } = await sandboxed(
    project('test("slow", () => new Promise((done) => setTimeout(done, 1e7)));'),
  );
  const plan = reaching(["test/near.test.js"]);
  const first = await suite(BREAKS, { plan });
  const part = { files: ["test/near.test.js"], partial: expect.stringContaining("300 s") };
  expect(first.base[0]).toMatchObject({ ...part, tests: [{ title: "is one", status: "passed" }] });
  expect(first.head[0]).toMatchObject({ ...part, tests: [{ title: "is one", status: "failed" }] });
  expect(first.runs.filter(({ trouble }) => trouble)).toEqual([]);
  expect(progress.join()).toContain("too slow");

  const second = await suite({ "one.js": "export const one = 1.0;\n" }, { plan });
  expect(second.base[0]).toMatchObject({ ...part, cached: true });
  expect(second.canary).toBe("reported-failing");
});

test("where reach is not known, the whole suite keeps running", async () => {
  const { suite } = await sandboxed(project('test("far", () => {});'));
  const { head } = await suite({ "one.js": "export const one = 1.0;\n" }, { plan: reaching(null) });
  expect(head[0]).toMatchObject({ files: null, tests: [{ title: "far" }, { title: "is one" }] });
});
