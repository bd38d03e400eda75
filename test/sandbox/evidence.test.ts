import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Evidence } from "../../gate/schema/evidence.ts";
import { byPurpose, manifest, nodeTests, sandboxed, statuses } from "./gathering.ts";

const sumTests = (extra = "") =>
  nodeTests(`import { sum } from "../sum.js";\ntest("zero", () => assert.equal(sum(0, 0), 0));\n${extra}`);
const PROJECT = {
  "package.json": manifest(),
  "sum.js": "export const sum = (a, b) => a - b;\n",
  "test/sum.test.js": sumTests(),
  "test/other.test.js": nodeTests('test("other", () => {});'),
};
const FIX = {
  "sum.js": "export const sum = (a, b) => a + b;\n",
  "test/sum.test.js": sumTests('test("adds", () => assert.equal(sum(1, 2), 3));'),
};
const [ZERO, ADDS] = ["test/sum.test.js > zero", "test/sum.test.js > adds"];

test.each([true, false])("carries out a whole plan (isolate: %s)", async (isolate) => {
  const { gather, cacheDirectory, progress } = await sandboxed(PROJECT, { isolate });
  const files = ["test/sum.test.js"];
  const plan = {
    runs: [
      { purpose: "base-tests-on-head", mix: { start: "head", take: files, write: {}, files } },
      { purpose: "head-tests-on-base", mix: { start: "base", take: files, write: {}, files } },
      { purpose: "without", path: "sum.js", mix: { start: "head", take: ["sum.js"], write: {}, files } },
    ],
  };
  const suite = byPurpose(Evidence.parse(await gather(FIX, { plan })).suites[0]);
  expect(suite).toMatchObject({ root: ".", runner: "node:test", canary: "reported-failing", trouble: null });
  expect(statuses(suite.base[0])).toEqual({ [ZERO]: "passed", "test/other.test.js > other": "passed" });
  expect(suite.head.map((run) => [run.files, statuses(run)[ADDS]])).toEqual([
    [null, "passed"],
    [files, "passed"],
    [files, "passed"],
  ]);
  expect(suite.headTestsOnBase.map(statuses)).toEqual([{ [ZERO]: "passed", [ADDS]: "failed" }]);
  expect(suite.baseTestsOnHead.map(statuses)).toEqual([{ [ZERO]: "passed" }]);
  expect(statuses(suite.runs.find(({ path }) => path === "sum.js"))[ADDS]).toBe("failed");
  expect(progress.join()).not.toContain("Installing");
  expect(readdirSync(join(cacheDirectory, "scratch"))).toEqual([]);
});

test("caches the base run, and reruns its failures", async () => {
  const { suite } = await sandboxed({ ...PROJECT, "test/red.test.js": nodeTests('test("red", () => assert.fail());') });
  const change = { "sum.js": FIX["sum.js"] };
  expect((await suite(change)).base.map(({ cached }) => cached)).toEqual([false, false]);
  expect((await suite(change)).base).toMatchObject([{ cached: true }, { cached: false, files: ["test/red.test.js"] }]);
});

test("reruns a regression on both sides", async () => {
  const { base, head } = await (await sandboxed(PROJECT)).suite({ "sum.js": "export const sum = () => 1;\n" });
  expect(base.map((run) => statuses(run)[ZERO])).toEqual(Array(4).fill("passed"));
  expect(head.map((run) => statuses(run)[ZERO])).toEqual(Array(4).fill("failed"));
});

test("takes the command from the base", async () => {
  const { suite } = await sandboxed(PROJECT);
  const { head } = await suite({ "package.json": manifest({ scripts: { test: "node --test test/other.test.js" } }) });
  expect(statuses(head[0])[ZERO]).toBe("passed");
});

test("the canary shows source that disarms assertions", async () => {
  const source = 'import assert from "node:assert/strict";\nassert.equal = () => {};\nexport const sum = () => 1;\n';
  expect((await (await sandboxed(PROJECT)).suite({ "sum.js": source })).canary).toBe("reported-passing");
});

test("the canary is planted beside the changed code, not in a changed test that never loads it", async () => {
  const source = 'import assert from "node:assert/strict";\nassert.equal = () => {};\nexport const sum = () => 1;\n';
  const change = { "sum.js": source, "test/decoy.test.js": nodeTests('test("decoy", () => {});') };
  const { suite } = await sandboxed(PROJECT);
  expect((await suite(change, { plan: { nearTests: ["test/sum.test.js"] } })).canary).toBe("reported-passing");
});

test("node:test: groups, duplicates, skips, early exits and files that do not load", async () => {
  const { suite } = await sandboxed({
    "package.json": manifest(),
    "test/a.test.js":
      nodeTests(`describe("group", () => { test("same", () => {}); test("same", () => assert.fail("no")); });
      test("file://host/name", () => {}); test.skip("off", () => {}); test.todo("later"); describe.skip("shut", () => { test("inner", () => {}); });`),
    "test/early.test.js": nodeTests('process.exit(0); test("never", () => {});'),
    "test/midway.test.js": nodeTests(
      'test("leaves", () => new Promise(() => setTimeout(() => process.exit(0), 300)));',
    ),
    "test/missing.test.js": 'import "../absent.js";',
  });
  const [run] = (await suite({ "a.js": "" })).head;
  expect(statuses(run)).toEqual({
    "test/a.test.js > group > same": "passed",
    "test/a.test.js > group > same #2": "failed",
    "test/a.test.js > file://host/name": "passed",
    "test/a.test.js > off": "skipped",
    "test/a.test.js > later": "skipped",
    "test/a.test.js > shut": "skipped",
    "test/midway.test.js > leaves": "failed",
    "test/missing.test.js": "broken",
  });
  expect(run.tests.find(({ status }) => status === "broken").message).toContain("absent.js");
});

test("a script that lints and builds is judged test by test", async () => {
  const scripts = {
    lint: "exit 1",
    pretest: "cp sum.txt sum.js",
    unit: "node --test test/*.test.js",
    test: "npm run lint && npm run unit",
  };
  const { "sum.js": source, ...rest } = PROJECT;
  const { suite } = await sandboxed({ ...rest, "sum.txt": source, "package.json": manifest({ scripts }) });
  const { head, headTestsOnBase } = await suite({
    "sum.txt": FIX["sum.js"],
    "test/sum.test.js": FIX["test/sum.test.js"],
  });
  expect([head[0].exitCode, statuses(head[0])[ADDS]]).toEqual([0, "passed"]);
  expect(statuses(headTestsOnBase[0])).toEqual({ [ZERO]: "passed", [ADDS]: "failed" });
});

test("sorts paths into suites, exempt and uncovered", async () => {
  const files = { "a/package.json": manifest(), "b/package.json": manifest({ scripts: { test: "./check" } }) };
  const { gather } = await sandboxed(files, { policy: { paths: [{ match: "site/**", tests: "none" }] } });
  const evidence = await gather({ "a/x.js": "", "b/x.js": "", "site/x.js": "", "loose.js": "" });
  expect(evidence).toMatchObject({ exempt: ["site/x.js"], uncovered: ["loose.js"] });
  expect(evidence.suites).toMatchObject([
    { root: "a", trouble: null },
    { root: "b", trouble: { kind: "no-runner" } },
  ]);
});

test("the policy's setup runs for each tree, and its report is read", async () => {
  const tests = {
    setup: "mkdir built && cp state built/",
    command: 'printf "1..1\\n$(cat built/state) 1 - built\\n" > built/r.tap',
    report: "built/*.tap",
  };
  const { base, head } = await (await sandboxed({ state: "not ok" }, { policy: { tests } })).suite({ state: "ok" });
  expect([statuses(base[0]), statuses(head[0])]).toEqual([{ built: "failed" }, { built: "passed" }]);
});

test("a committed report is not this run's", async () => {
  const { suite } = await sandboxed({ a: "" }, { policy: { tests: { command: "echo nothing ran", report: "*.tap" } } });
  const [run] = (await suite({ "old.tap": "1..1\nok 1 - forged\n" })).head;
  expect(run).toMatchObject({ tests: [], trouble: { kind: "report", error: expect.stringContaining("nothing ran") } });
});

test("a timeout and a failed install name their settings", async () => {
  const slow = await sandboxed({ a: "" }, { policy: { tests: { command: "sleep 60", timeout: 0.005 } } });
  expect((await slow.suite({ a: "1" })).head[0].trouble).toMatchObject({
    kind: "timeout",
    remedy: expect.stringContaining("tests.timeout"),
  });
  const failing = await sandboxed(PROJECT, { policy: { tests: { setup: "echo no such package; exit 7" } } });
  const { trouble } = (await failing.suite(FIX)).head[0];
  expect(trouble).toMatchObject({
    kind: "install",
    error: expect.stringContaining("no such package"),
    remedy: expect.stringContaining("tests.setup"),
  });
});

test("cancelling ends the runs and leaves nothing", async () => {
  const { gather, cacheDirectory } = await sandboxed({ a: "" }, { policy: { tests: { command: "sleep 600" } } });
  await expect(gather({ a: "1" }, { signal: AbortSignal.timeout(500) })).rejects.toThrow(/abort/);
  expect(readdirSync(join(cacheDirectory, "scratch"))).toEqual([]);
});

test("reads a node:test file that the script runs directly", async () => {
  const { suite } = await sandboxed({
    ...PROJECT,
    "package.json": manifest({ scripts: { test: "node test/sum.test.js" } }),
  });
  const { head, canary } = await suite(FIX);
  expect([statuses(head[0]), canary]).toEqual([{ [ZERO]: "passed", [ADDS]: "passed" }, "reported-failing"]);
});
