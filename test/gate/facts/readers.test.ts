import { expect, test } from "vitest";
import { isExpectation, isTestTooling, roleOf, runsInProduct } from "../../../gate/facts/roles.ts";
import { Repository } from "../../../sandbox/git/repository.ts";
import { snapshot } from "../../../src/assess/snapshot.ts";
import { trace } from "../../../src/assess/trace.ts";
import { sampleRepository } from "../../support/repository.ts";
import { submission } from "../../support/submission.ts";

/** The change to one file, as it is read from a real repository that holds the others. */
async function changeTo(path, others, text = "") {
  const sample = sampleRepository({ ...others, [path]: `${text}1\n` });
  sample.branch("topic", { [path]: `${text}2\n` });
  const repository = await Repository.overLocal(sample.path);
  const [base, head] = await Promise.all(
    ["main", "topic"].map((name) => repository.resolve(sample.git("rev-parse", name))),
  );
  const read = await snapshot(repository, { ...submission(), base, head });
  const traces = await trace(repository, read);
  await traces.traced;
  return traces.submission.changes[0];
}

test.each([
  ["test/helpers.js", { "src/a.js": 'import { f } from "../test/helpers.js";' }, "source"],
  ["src/rate.test.js", { "src/a.js": 'const rate = require("./rate.test");' }, "source"],
  ["fixtures/b.ts", { "src/a.ts": 'export * from "../fixtures";', "fixtures/index.ts": 'import "./b.js";' }, "source"],
  ["spec/index.js", { "package.json": '{ "main": "spec/index.js" }' }, "source"],
  ["app/fixtures/league.py", { "app/main.py": "from .fixtures import league" }, "source"],
  ["app/ab_test.py", { "app/main.py": "from app.ab_test import split" }, "source"],
  ["pkg/spec/parse.go", { "main.go": 'package main\nimport (\n"example.invalid/m/pkg/spec"\n)' }, "source"],
  ["src/test/rates.rs", { "src/lib.rs": "mod test;", "src/test/mod.rs": "pub mod rates;" }, "source"],
  ["tests/data/rates.json", { "app/a.py": 'open(ROOT / "tests" / "data" / "rates.json")' }, "config"],
  ["src/snapshot/rates.csv", { "src/a.rs": 'const R: &str = include_str!("snapshot/rates.csv");' }, "other"],
  ["templates/welcome.md", { "src/a.js": `read(\`templates/\${name}.md\`);` }, "source"],
  ["test/helpers.js", { "src/a.js": 'import "./helpers.js"; // ../test/helpers.js\nrun("test");' }, "test-support"],
  ["test/helpers.js", { "bench/a.js": 'import "../test/helpers.js";' }, "test-support"],
  ["tests/a.json", { "src/lint.py": 'SKIPPED = ["tests"]' }, "fixture"],
  ["tests/a.txt", { "src/a.rs": '#[cfg(test)]\nmod t { const A: &str = include_str!("../tests/a.txt"); }' }, "fixture"],
  ["docs/guide.md", { "src/a.js": 'route("/docs");' }, "docs"],
  ["help/guide.md", { "src/a.js": 'link("https://example.invalid/help/guide.md");' }, "docs"],
  ["AGENTS.md", { "src/a.js": 'write("AGENTS.md");' }, "docs"],
  ["README.md", { "src/a.js": 'read("README.md");' }, "docs"],
])("%s beside %j is %s", async (path, others, role) => {
  expect(roleOf(await changeTo(path, others))).toBe(role);
});

test.each([
  ["src/tax.expected.json", { "src/tax.test.js": 'read("src/tax.expected.json");' }, true],
  ["src/tax.test.js.snapshot", { "src/tax.test.js": "" }, true],
  ["tax/x.want", { "tax/a_test.go": 'package a\nvar w = read(name + ".want")' }, true],
  ["tax/x.want", { "tax/a_test.go": 'package a\nvar w = filepath.Glob("*.want")' }, true],
  ["records/tax/a.out", { "tests/test_a.py": 'for each in Path("records").iterdir(): pass' }, true],
  ["docs/usage.md", { "tests/test_a.py": 'open(f"docs/{name}.md")' }, true],
  ["src/a.out", { "src/a.rs": '#[cfg(test)]\nmod t { const A: &str = include_str!("a.out"); }' }, true],
  ["data/a.out", { "src/test/java/ATest.java": 'class ATest { Path p = Path.of("data", "a.out"); }' }, true],
  ["src/a.out", { "src/a.test.js": 'read("a.out");', "scripts/record.js": 'write("src/a.out");' }, true],
  ["src/rates.json", { "src/a.test.js": 'read("rates.json");', "src/a.js": 'import r from "./rates.json";' }, false],
  ["locales/en.json", { "test/a.js": 'read("locales/en.json");', "src/a.js": 'read(join("locales", file));' }, false],
  [
    "web/a.tmpl",
    { "web/a_test.go": 'package a\nvar n = "a.tmpl"', "web/a.go": "package a\n//go:embed *.tmpl\nvar f FS" },
    false,
  ],
  ["src/main/resources/a.sql.tmpl", { "src/test/java/ATest.java": 'class ATest { String n = "a.sql.tmpl"; }' }, false],
  ["config/app.json", { "test/a.test.js": 'read(name + ".json");' }, false],
  ["package.json", { "test/a.test.js": 'read("package.json");' }, false],
])("%s beside %j is an expectation: %s", async (path, others, expected) => {
  const change = await changeTo(path, others);
  expect(isExpectation(change)).toBe(expected);
  expect(roleOf(change)).not.toBe("fixture");
});

test("test tooling that the product imports is product", async () => {
  expect(isTestTooling(await changeTo("src/testutils.js", { "src/a.js": 'import "./testutils.js";' }))).toBe(false);
  expect(isTestTooling(await changeTo("src/testutils.js", { "test/a.js": 'import "../src/testutils.js";' }))).toBe(
    true,
  );
});

test.each([
  ["test/rates.js", 'test("a", () => {});\n', { "src/a.js": 'import "../test/rates.js";' }, "test", true],
  ["tests/test_rates.py", "def test_a(): pass\n", { "app/a.py": "from tests import test_rates" }, "test", true],
  ["testdata/rates.js", 'test("a", () => {});\n', { "src/a.js": 'import "../testdata/rates.js";' }, "source", true],
  ["test/index.js", 'test("a", () => {});\n', { "src/a.js": 'use("test", "index.js");' }, "test", false],
  ["src/tests.rs", "#[test]\nfn a() {}\n", { "src/lib.rs": "#[cfg(test)]\nmod tests;" }, "test", false],
])(
  "%s, which declares a test, is scanned as product where that imports it",
  async (path, text, others, role, expected) => {
    const { head } = await changeTo(path, others, text);
    expect([roleOf(head), runsInProduct(head)]).toEqual([role, expected]);
  },
);
