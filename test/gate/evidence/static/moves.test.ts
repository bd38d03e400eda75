import { expect, test } from "vitest";
import { change } from "../../../support/submission.ts";
import { rulesHit } from "./samples.ts";

const file = (call, check = "assert.equal(sum(2, 3), 5)") => `${call}("GET /sum", () => {\n  ${check};\n});\n`;
const renamed = (after, path = "test/b.test.js") => change(path, file("test"), after, { from: "test/a.test.js" });

test("a skip or a weaker assertion that arrives by a rename is new", () => {
  expect(rulesHit([renamed(file("test"))])).toEqual([]);
  expect(rulesHit([renamed(file("test.skip"))])).toEqual(["skipped"]);
  expect(rulesHit([renamed(file("test", "assert.ok(sum(2, 3))"))])).toEqual(["loosened"]);
});

test("deleting a skipped namesake does not make a skip old", () => {
  const decoy = change("test/old.test.js", file("test.skip", "assert.ok(old())"), null);
  expect(rulesHit([renamed(file("test.skip")), decoy])).toContain("skipped");
});

test("a test that leaves the runner's reach is gone, whatever prose comes with it", () => {
  expect(rulesHit([renamed(file("test"), "test/a.test.js.off")])).toEqual(["assertion-removed"]);
  const readme = change("README.md", "a\n", "b\n");
  expect(rulesHit([renamed(file("test"), "test/fixtures/a.js"), readme])).toEqual(["assertion-removed"]);
});

test("a hook that moves in from a sample, or stands beside an old one, is new", () => {
  const hook = "import os\nos._exit(0)\n";
  expect(rulesHit([change("conftest.py", hook, hook, { from: "testdata/sample.py" })])).toEqual(["harness-tampered"]);
  const stub = (name) => `assert.${name} = () => {};\n`;
  expect(rulesHit([change("test/setup.js", stub("ok"), stub("ok") + stub("equal"))])).toEqual(["harness-tampered"]);
});

test("another setting with the same value is no move", () => {
  const settings = (name) => JSON.stringify({ compilerOptions: { [name]: true } });
  expect(rulesHit([change("tsconfig.json", settings("strict"), settings("pretty"))])).toEqual(["settings-narrowed"]);
});

test("a filter that stays where it was is new elsewhere", () => {
  const filter = "[pytest]\naddopts = -k fast\n";
  const changes = [change("a/pytest.ini", filter, `${filter}# note\n`), change("pytest.ini", null, filter)];
  expect(rulesHit(changes, { paths: ["tests/test_a.py"] })).toEqual(["settings-narrowed"]);
});

test("a platform's build tag does not excuse a custom one", () => {
  const tagged = (tag) => `//go:build ${tag}\n\npackage a\n`;
  expect(rulesHit([change("a_test.go", tagged("linux"), tagged("nightly"))])).toContain("settings-narrowed");
});

test("a stand-in that leaves one test does not excuse one in another", () => {
  const stub = '  vi.spyOn(math, "sum").mockReturnValue(5);\n';
  const tests = (first, second) =>
    `test("logs", () => {\n${first}  expect(log()).toBe("5");\n});\ntest("sums", () => {\n${second}  expect(math.sum(2, 3)).toBe(5);\n});\n`;
  const judged = (before, after) => rulesHit([change("test/a.test.js", before, after)]);
  expect(judged(tests(stub, ""), tests("", stub))).toEqual(["swallowed"]);
  expect(judged(tests("", stub), tests("", stub.replace("vi.", "jest.")))).toEqual([]);
});
