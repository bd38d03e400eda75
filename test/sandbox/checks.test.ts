import { expect, test } from "vitest";
import { Policy } from "../../gate/schema/policy.ts";
import { callsInCi } from "../../sandbox/checks/declared.ts";
import { findCheckers } from "../../sandbox/checks/find.ts";
import { withBaseSettings } from "../../sandbox/checks/settings.ts";
import { wishesOf } from "../../sandbox/checks/wishes.ts";
import { javascript } from "../../sandbox/ecosystems/javascript/javascript.ts";
import { python } from "../../sandbox/ecosystems/python/python.ts";
import { manifest, nodeTests, sandboxed } from "./gathering.ts";
import { treeOf, workflow } from "./trees.ts";

async function checkersOf(files, { policy = {}, root = ".", changed = ["src/a"] } = {}) {
  const base = treeOf(files);
  const ecosystems = ["package.json" in files ? javascript : python];
  const search = { site: { base, root, changed }, ecosystems, wishes: wishesOf(Policy.parse(policy), changed) };
  return findCheckers(search, await callsInCi(base));
}
const found = async (...args) => (await checkersOf(...args)).map(({ origin, command }) => `${origin}: ${command}`);
const scripts = (all) => ({ "package.json": manifest({ scripts: all }) });

test("a tool is run once, as CI calls it, and is CI's only where CI would fail", async () => {
  const files = {
    ...workflow("- run: make lint", "- run: MYPYPATH=stubs uv run mypy src", "- run: flake8 --exit-zero"),
    Makefile: "lint:\n\tmypy src\ntypes:\n\tmypy --strict .\nstyle:\n\tblack --check .\n",
    "mypy.ini": "[mypy]\n",
  };
  expect(await found(files)).toEqual(["ci: mypy src", "project: flake8 --exit-zero", "project: black --check ."]);
});

test("a call in another project's folder is not this one's", async () => {
  const files = workflow("- { run: mypy ., working-directory: api }", "- { run: flake8, working-directory: jobs }");
  expect(await found(files, { root: "api", changed: ["api/a.py"] })).toEqual(["ci: mypy ."]);
});

test.each([
  [{ build: "node make.js", lint: "run-s lint:*", "lint:a": "own-linter" }, ["build", "lint"]],
  [{ build: "node make.js", postbuild: "wrangler deploy" }, []],
  [{ build: "rollup -c -w", lint: "own-linter --fix" }, []],
  [{ check: "npm run lint && npm test", lint: "own-linter", test: "node --test" }, ["lint"]],
  [{ start: "node app.js", "build:docs": "typedoc" }, []],
])("of the scripts %o, these run as they are: %o", async (all, names) => {
  expect(await found(scripts(all))).toEqual(names.map((name) => `project: npm run ${name}`));
});

test.each([
  [{ checks: { mypy: "off" } }, ["ci: flake8"]],
  [{ checks: { style: "off" } }, ["ci: mypy"]],
  [{ checks: { types: "mypy --strict" } }, ["policy: mypy --strict", "ci: flake8"]],
  [{ checks: { mypy: "off", own: "./own.sh" } }, ["policy: ./own.sh", "ci: flake8"]],
  [{ paths: [{ match: "src/a", checks: { mypy: "off" } }] }, ["ci: mypy", "ci: flake8"]],
  [{ paths: [{ match: "src", checks: { mypy: "off" } }] }, ["ci: flake8"]],
  [{ checks: "off", paths: [{ match: "src/a", checks: { flake8: "off" } }] }, ["ci: mypy"]],
])("the policy %j", async (policy, wanted) => {
  const files = { ...workflow("- run: mypy && make style"), Makefile: "style:\n\tflake8\n" };
  expect(await found(files, { policy, changed: ["src/a", "src/b"] })).toEqual(wanted);
});

test("a script that only formats is style, whatever its name", async () => {
  const checkers = await checkersOf(scripts({ lint: "dprint check", check: "dprint check && own-linter" }));
  expect(checkers.map(({ name, kind }) => `${name} ${kind}`)).toEqual(["check lint", "lint format"]);
});

test("of a shared file only the keys that could quieten a tool are put back", async () => {
  const files = [{ name: /^own\.json$/, keys: /^options\.strict$|^exclude$/ }, { name: /^\.ignore$/ }];
  const base = treeOf({ "own.json": '{ // Why.\n"options": { "strict": true, "url": "a//b,}" }, }' });
  const mixOf = (head) => withBaseSettings(files, { base, head: treeOf(head), changed: Object.keys(head) });
  const mix = await mixOf({ "own.json": '{ "options": { "lib": 2 }, "exclude": ["a"] }', "a/.ignore": "b" });
  expect(mix).toMatchObject({ take: ["a/.ignore"], write: { "own.json": '{"options":{"lib":2,"strict":true}}' } });
  expect(await mixOf({ "own.json": '{ "options": { "lib": 2, "strict": true } }' })).toBeNull();
});

const LINTER = `import { readFileSync } from "node:fs";
const at = readFileSync("a.js", "utf8").split("\\n").findIndex((line) => line.includes("oops"));
if (at >= 0) console.log(\`a.js:\${at + 1}:1: No oops.\`), (process.exitCode = 1);`;

test("a script of CI runs in the sandbox, and on the base only once and if head fails", async () => {
  const { gather, progress } = await sandboxed({
    ...scripts({ test: "node --test", lint: "node linter.js", build: "no-such-bundler" }),
    ...workflow("- run: npm run lint"),
    "linter.js": LINTER,
    "a.js": "\n",
    "a.test.js": nodeTests('test("a", () => {});'),
  });
  const checksOf = async (change, options) =>
    Object.fromEntries(((await gather(change, options)).checks ?? []).map((check) => [check.name, check]));
  const { lint, build } = await checksOf({ "a.js": "\n// oops\n" });
  const diagnostics = [{ path: "a.js", line: 2, message: "No oops." }];
  expect(lint).toMatchObject({ origin: "ci", head: { diagnostics }, base: { exitCode: 0, cached: false } });
  expect(build.base.trouble.error).toContain("no-such-bundler");
  expect(progress.join()).toContain("Checking with lint, build");
  const dropped = await checksOf({ "a.js": "// oops\n", ...workflow("- run: npm test") });
  expect(dropped.lint).toMatchObject({ origin: "project", base: { cached: true } });
  expect(await checksOf({ "notes.csv": "a\n" })).toEqual({});
});

test("a folder that the patch deletes is not checked", async () => {
  const { gather } = await sandboxed({
    ...scripts({ test: "node --test" }),
    ...workflow("- { run: npm run lint, working-directory: old }"),
    "old/package.json": manifest({ scripts: { lint: "node a.js" } }),
    "old/a.js": "\n",
    "a.test.js": nodeTests('test("a", () => {});'),
  });
  const namesAfter = async (change) => (await gather(change)).checks?.map(({ name }) => name) ?? [];
  expect(await namesAfter({ "old/a.js": "// Kept.\n" })).toContain("lint");
  expect(await namesAfter({ "old/a.js": null, "old/package.json": null })).not.toContain("lint");
});
