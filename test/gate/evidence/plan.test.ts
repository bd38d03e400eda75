import { expect, test } from "vitest";
import { needsNoTests, planRuns } from "../../../gate/plan/plan.ts";
import { change, evidence, run, submission } from "../../support/submission.ts";
import { editTests, effects, FILE, SOURCE, testFile } from "./runs/sample.ts";

function plan(changes, fields = {}) {
  const planned = planRuns(submission({ changes, ...fields }));
  const mixFor = (purpose) => planned.runs.find((each) => each.purpose === purpose)?.mix ?? null;
  return {
    ...planned,
    baseTestsOnHead: mixFor("base-tests-on-head"),
    headTestsOnBase: mixFor("head-tests-on-base"),
    without: planned.runs.filter(({ purpose }) => purpose === "without").map(({ path, mix }) => ({ path, mix })),
  };
}

const OLD = { a: "assert.equal(f(1), 1)" };
const appended = editTests(OLD, { ...OLD, b: "assert.equal(f(2), 3)" });

test("prose gets a run, which it can do without unless a claim needs one", () => {
  const readme = [change("README.md", "a\n", "b\n")];
  expect(plan(readme).paths).toEqual(["README.md"]);
  expect(plan([SOURCE, ...readme]).paths).toEqual([SOURCE.path]);
  expect(needsNoTests(submission({ changes: readme }))).toBe(true);
  expect(needsNoTests(submission({ changes: readme, claims: [{ kind: "tests-pass" }] }))).toBe(false);
  expect(plan([change("src/words.txt", "a\n", "b\n")]).paths).toEqual(["src/words.txt"]);
});

test("source alone, or a renamed test file, needs no cross-run", () => {
  const none = { changedTests: [], baseTestsOnHead: null, headTestsOnBase: null, without: [] };
  expect(plan([SOURCE])).toMatchObject(none);
  expect(plan([SOURCE, change("test/b.test.js", testFile(OLD), testFile(OLD), { from: FILE })])).toMatchObject(none);
});

test("an appended test runs on base with its helpers, and the old tests need no cross-run", () => {
  expect(plan([SOURCE, appended, change("test/helpers.js", null, "export const one = 1;\n")])).toMatchObject({
    changedTests: [FILE],
    baseTestsOnHead: null,
    headTestsOnBase: { start: "base", take: [FILE, "test/helpers.js"], files: [FILE] },
  });
});

test.each([
  ["an edited test", editTests(OLD, { a: "assert.equal(f(1), 2)" }), [FILE]],
  ["a deleted file", editTests(OLD, null), [FILE]],
  ["an added hook", change(FILE, testFile(OLD), `${testFile(OLD)}beforeEach(stub);\n`), [FILE]],
  ["a snapshot", change("test/__snapshots__/a.test.js.snap", "1\n", "2\n"), [FILE]],
  ["a fixture", change("test/fixtures/a.json", "1\n", "2\n"), null],
  ["a new record for old tests", change("test/fixtures/a.linux.json", null, "2\n"), null],
  ["a sample's manifest", change("test/fixtures/app/package.json", "{}", '{"name":"a"}'), null],
  ["a new conftest", change("conftest.py", null, "import os\n"), null],
  ["runner settings", change("vitest.config.ts", "a\n", "b\n"), null],
])("%s brings the base's tests to the head", (_, changed, files) => {
  expect(plan([SOURCE, changed]).baseTestsOnHead).toMatchObject({ start: "head", take: [changed.path], files });
});

test("data that only moves is put back for the old tests", () => {
  const moved = change("testdata/a.off", "1\n", "1\n", { from: "testdata/a.want" });
  expect(plan([SOURCE, moved]).baseTestsOnHead.take).toEqual(["testdata/a.off", "testdata/a.want"]);
});

test("a sample that becomes a test is a new test", () => {
  const moved = change(FILE, testFile(OLD), testFile(OLD), { from: "test/fixtures/a.js" });
  expect(plan([SOURCE, moved]).changedTests).toEqual([FILE]);
});

test("prose is held only by a suite that works on base and not at head", () => {
  const trouble = { kind: "timeout", error: "It hung.", remedy: "Wait." };
  const judged = (found) => effects(submission({ changes: [change("README.md", "a\n", "b\n")], evidence: found }));
  expect(judged(null)).toEqual([]);
  expect(judged(evidence({}, { suites: [], uncovered: ["README.md"] }))).toEqual([]);
  expect(judged(evidence({ trouble }))).toEqual([]);
  expect(judged(evidence({ base: [run({})], head: [run({})] }))).toEqual([]);
  expect(judged(evidence({ base: [run({ a: "passed" })], head: [run({}, { trouble })] }))).toEqual([
    "escalate unchecked",
  ]);
});

test("a manifest keeps the head's dependencies and gets the base's runner settings", () => {
  const manifest = (fields) => change("package.json", '{"scripts":{"test":"jest"}}', JSON.stringify(fields));
  const dependencies = { ms: "2" };
  expect(plan([manifest({ scripts: { test: "jest" }, dependencies })]).baseTestsOnHead).toBeNull();
  const { write } = plan([manifest({ scripts: { test: "jest a" }, jest: {}, dependencies })]).baseTestsOnHead;
  expect(JSON.parse(write["package.json"])).toEqual({ scripts: { test: "jest" }, dependencies });
});

test("Rust's inline tests are carried to the other side's code", () => {
  const rust = (code, expected) =>
    `fn f() -> u8 { ${code} }\n\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn a() { assert_eq!(super::f(), ${expected}); }\n}\n`;
  const both = plan([change("src/lib.rs", rust(1, 1), rust(2, 2))]);
  expect(both.headTestsOnBase.write).toEqual({ "src/lib.rs": rust(1, 2) });
  expect(both.baseTestsOnHead.write).toEqual({ "src/lib.rs": rust(2, 1) });
  expect(plan([change("src/lib.rs", rust(1, 1), rust("0 + 1", 1))]).changedTests).toEqual([]);
});

test("the worker's unquoted files are each taken out", () => {
  const changes = [SOURCE, change("src/b.js", "1\n", "2\n"), appended];
  const author = { kind: "worker", name: "assay", outsider: false };
  const claims = [{ kind: "adds", path: SOURCE.path, quote: "n + 1" }];
  expect(plan(changes, { author, claims }).without).toEqual([
    { path: "src/b.js", mix: { start: "head", take: ["src/b.js"], write: {}, files: [FILE] } },
  ]);
  expect(plan(changes).without).toEqual([]);
});
