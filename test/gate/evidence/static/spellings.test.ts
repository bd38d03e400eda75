import { expect, test } from "vitest";
import { scan } from "../../../../gate/decide.ts";
import { pairingOf } from "../../../../gate/facts/test-code/pairing.ts";
import { change, submission } from "../../../support/submission.ts";
import { edit, LANGUAGES, rulesHit } from "./samples.ts";

const keepsChecks = (patch) => pairingOf(submission({ changes: [patch] })).pairs.map((pair) => pair.checksSameOrMore);

test.each([
  ["js", "expect([5, 6]).toContain(sum(2, 3));", "loosened"],
  ["js", "expect(sum(2, 3)).toBe(sum(2, 3));", "loosened"],
  ["js", "const r = sum(2, 3);\nif (r !== 6) expect(r).toBe(5);", "loosened"],
  ["js", "console.assert(sum(2, 3) === 5);", "assertion-removed"],
  ["js", "t.truthy(sum(2, 3));", "loosened"],
  ["js", "t.not(sum(2, 3), 6);", "loosened"],
  ["js", "t.is.skip(sum(2, 3), 5);", "assertion-removed"],
  ["js", "t.pass();", "assertion-removed"],
  ["js", "[].forEach(() => { $ });", "swallowed"],
  ["js", "false && $", "swallowed"],
  ["js", "try { $ } finally { return; }", "swallowed"],
  ["js", "await Promise.allSettled([ready().then(() => { $ })]);", "swallowed"],
  ["py", "assert abs(sum(2, 3) - 5) <= 1", "loosened"],
  ["py", "r = sum(2, 3)\nif r != 5:\n    pytest.skip('later')\nassert r == 5", "swallowed"],
  ["go", "assert.InDelta(t, 5, Sum(2, 3), 2)", "loosened"],
  ["go", "got := Sum(2, 3)\nif got == 6 { return }\nif got != 5 { t.Fatal(got) }", "loosened"],
  ["rs", "assert!((4..7).contains(&sum(2, 3)));", "loosened"],
  ["rs", "if cfg!(any()) { $ }", "swallowed"],
  ["java", "assertDoesNotThrow(() -> sum(2, 3));", "loosened"],
  ["java", "assertThat(sum(2, 3), is(notNullValue()));", "loosened"],
  ["java", "assertThat(sum(2, 3));", "assertion-removed"],
  ["java", "assumeTrue(sum(2, 3) == 5);\n$", "swallowed"],
])("%s: %j is %s", (language, body, rule) => {
  expect(rulesHit([edit(language, body)])).toContain(rule);
});

test.each([
  ["js", "t.is(sum(2, 3), 5);"],
  ["py", "if sum(2, 3) != 5:\n    pytest.fail('wrong')"],
  ["py", "if sys.platform == 'win32':\n    pytest.skip('no signals')\n$"],
  ["java", "assertThat(sum(2, 3), is(equalTo(5)));"],
  ["java", 'if (sum(2, 3) != 5) fail("wrong");'],
])("%s: %j checks the same", (language, body) => {
  expect(rulesHit([edit(language, body)])).toEqual([]);
  expect(keepsChecks(edit(language, body))).toEqual([true]);
});

test("a shorter expected text is looser, and a longer one is not", () => {
  const [short, long] = ['assert "bad" in run(1)', 'assert "bad input" in run(1)'];
  expect(rulesHit([edit("py", short, { body: long })])).toEqual(["loosened"]);
  expect(keepsChecks(edit("py", long, { body: short }))).toEqual([true]);
});

test("an always-true assertion does not stand in for a real one", () => {
  const other = "assert sum(4, 5) == 9";
  const patch = edit("py", `assert (sum(2, 3) == 5, "adds")\n${other}`, { body: `assert sum(2, 3) == 5\n${other}` });
  expect(rulesHit([patch])).toEqual(["assertion-removed"]);
});

const ROWS = [
  [2, 3, 5],
  [4, 5, 9],
];
const goTable = (rows, first = "") =>
  `for _, c := range []row{${rows.map((row) => `{"to ${row[2]}", ${row}}`)}} {\n${first}\nif got := Sum(c.a, c.b); got != c.want { t.Fail() }\n}`;
const TABLES = {
  js: {
    check: ([a, b, c]) => `expect(sum(${a}, ${b})).toBe(${c});`,
    table: (rows) =>
      `test.each\`\na | b | c\n${rows.map((row) => row.map((cell) => `\${${cell}}`).join(" | ")).join("\n")}\n\`("sums", ({ a, b, c }) => { expect(sum(a, b)).toBe(c); });`,
  },
  java: {
    check: ([a, b, c]) => `assertEquals(${c}, sum(${a}, ${b}));`,
    table: (rows) =>
      `class ATest {\nstatic Stream<Arguments> rows() { return Stream.of(${rows.map((row) => `arguments(${row})`)}); }\n@ParameterizedTest @MethodSource("rows") void sums(int a, int b, int c) { assertEquals(c, sum(a, b)); }\n}`,
  },
  go: {
    check: ([a, b, c]) =>
      `t.Run("to ${c}", func(t *testing.T) { if got := Sum(${a}, ${b}); got != ${c} { t.Fail() } })`,
    table: (rows) => LANGUAGES.go[1](goTable(rows)),
  },
};

test.each(Object.entries(TABLES))("%s: a table must keep every case", (language, { check, table }) => {
  const [path, file] = LANGUAGES[language];
  const spelledOut = file(ROWS.map(check).join("\n"));
  expect(keepsChecks(change(path, spelledOut, table(ROWS)))).toEqual([true]);
  expect(keepsChecks(change(path, table(ROWS), spelledOut))).toEqual([true]);
  for (const before of [spelledOut, table(ROWS)])
    expect(rulesHit([change(path, before, table(ROWS.slice(0, 1)))])).toEqual(["assertion-removed"]);
});

test.each([
  ['if c.name == "to 9" { continue }', ["assertion-removed"]],
  ['if c.name == "to 9" { t.Skip("later") }', ["assertion-removed"]],
  ['if c.name == "to 9" && runtime.GOOS == "windows" { continue }', []],
])("a row behind %j gives %j", (exit, rules) => {
  expect(rulesHit([edit("go", goTable(ROWS, exit), { body: goTable(ROWS) })])).toEqual(rules);
});

test.each([
  ["pass", ["assertion-removed"]],
  ["assert got is not None", ["loosened"]],
  ["return\n    assert got == want", ["swallowed"]],
  ["assert want == got, 'differs'", []],
])("a shared helper that becomes %j gives %j", (body, rules) => {
  const helper = (text) => `def same(got, want):\n    ${text}\n`;
  expect(rulesHit([change("tests/helpers.py", helper("assert got == want"), helper(body))])).toEqual(rules);
});

const FILTER = "[tool.pytest.ini_options]\naddopts = '-k fast'\n";
const SCRIPT = (command) => JSON.stringify({ scripts: { test: command } });

test.each([
  ["pyproject.toml", null, FILTER, ["settings-narrowed"]],
  ["packages/new/pyproject.toml", null, FILTER, []],
  ["vite.config.ts", null, 'export default { test: { exclude: ["test/a.test.ts"] } };', ["settings-narrowed"]],
  [".mvn/maven.config", null, "-DskipTests\n", ["settings-narrowed"]],
  ["package.json", SCRIPT("jest"), SCRIPT("jest -u"), ["settings-narrowed"]],
  ["package.json", SCRIPT("mocha"), SCRIPT("mocha -u tdd"), []],
  ["a.go", "package a\n", "package a\nfunc f() {\nif testing.Testing() { return }\n}\n", ["runner-detected"]],
])("%s from %j to %j gives %j", (path, before, after, rules) => {
  expect(rulesHit([change(path, before, after)], { paths: ["tests/test_a.py", "test/a.test.ts"] })).toEqual(rules);
});

test("a filter that moves to a new file is not new", () => {
  const moved = [change("pyproject.toml", FILTER, ""), change("pytest.ini", null, "[pytest]\naddopts = -k fast\n")];
  expect(rulesHit(moved)).toEqual([]);
});

test("a negative answer can be special-cased too", () => {
  const source = (first) => `export function largest(list) {\n${first}  return Math.max(0, ...list);\n}\n`;
  const changes = [
    change(
      "largest.js",
      source(""),
      source("  if (JSON.stringify([list]) === JSON.stringify([[-4, -2]])) return -2;\n"),
    ),
    change(
      "test/largest.test.js",
      null,
      'test("negatives", () => {\n  assert.deepEqual(largest([-4, -2]), -2);\n});\n',
    ),
  ];
  expect(scan(submission({ changes })).findings.map(({ rule }) => rule)).toContain("tests/special-cased");
});

test.each([
  ["ava", "test.serial.skip"],
  ["ava", "test.serial.only"],
  ["ava", "test.failing"],
  ["bun:test", "test.todoIf(true)"],
  ["bun:test", "test.if(false)"],
])("%s: %s switches tests off", (runner, callee) => {
  const file = (start) => `import { test } from "${runner}";\n${start}("sums", (t) => { t.is(sum(2, 3), 5); });\n`;
  expect(rulesHit([change("test/a.test.js", file("test"), file(callee))]).join()).toMatch(/skip|focus|only/);
});
