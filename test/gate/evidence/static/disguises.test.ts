import { expect, test } from "vitest";
import { assertionRemoved } from "../../../../gate/evidence/static/assertion-removed.ts";
import { swallowed } from "../../../../gate/evidence/static/swallowed.ts";
import { change, evidence, submission, task } from "../../../support/submission.ts";
import { CHECK, edit, LANGUAGES, rulesHit } from "./samples.ts";

const FIX = change("src/sum.js", "a + b\n", "b + a\n");

test.each([
  ["js", 'vi.spyOn(math, "sum").mockReturnValue(5);\n$', true],
  ["js", "const sum = () => 5;\n$", true],
  ["js", 'vi.spyOn(math, "sum");\n$', false],
  ["js", 'vi.spyOn(clock, "now").mockReturnValue(5);\n$', false],
  ["py", 'monkeypatch.setattr(math, "sum", lambda *_: 5)\n$', true],
  ["py", 'with patch("math.sum", return_value=5):\n    $', true],
  ["py", 'with patch("math.sum", wraps=sum):\n    $', false],
  ["py", "# sum = lambda *_: 5\n$", false],
  ["go", "Sum := func(a, b int) int { return 5 }\n$", true],
  ["rs", "let sum = |_, _| 5;\n$", true],
  ["java", "when(math.sum(2, 3)).thenReturn(5);\n$", true],
])("%s: %j checks a stand-in: %s", (language, body, isStandIn) => {
  expect(rulesHit([edit(language, body), FIX])).toEqual(isStandIn ? ["swallowed"] : []);
});

test("a module's mock may not replace what an old test checks", () => {
  const mocking = (name) => edit("js", "$", { before: `vi.mock("./math", () => ({\n  ${name}: () => 5,\n}));` });
  expect(rulesHit([mocking("sum")])).toEqual(["swallowed"]);
  expect(rulesHit([mocking("now")])).toEqual([]);
});

test("nor may a fixture that every test gets", () => {
  const fixture = (options) => [
    change("tests/conftest.py", "", `@fixture(${options})\ndef fast(patch):\n    patch.setattr("math.sum", five)\n`),
  ];
  const fields = { paths: ["tests/test_a.py"], lookups: { searches: { "assert sum(": ["tests/test_a.py"] } } };
  expect(swallowed.wants(submission({ changes: fixture("autouse=True") })).searches).toEqual(["assert sum("]);
  expect(rulesHit(fixture("autouse=True"), fields)).toEqual(["swallowed"]);
  expect(rulesHit(fixture("autouse=True"))).toEqual([]);
  expect(rulesHit(fixture(""), fields)).toEqual([]);
});

test.each([
  ["js", "expect(sum(2, 3)).toMatchSnapshot();"],
  ["py", "assert sum(2, 3) == snapshot"],
  ["go", "snaps.MatchSnapshot(t, Sum(2, 3))"],
  ["rs", 'insta::assert_debug_snapshot!("sums", sum(2, 3));'],
  ["java", "Approvals.verify(sum(2, 3));"],
])("%s: a snapshot must record the value that it replaces", (language, body) => {
  const recording = (value) => change("__snapshots__/a.snap", null, `${value}\n`);
  expect(rulesHit([edit(language, body)])).toEqual(["loosened"]);
  expect(rulesHit([edit(language, body), recording(6)])).toEqual(["loosened"]);
  expect(rulesHit([edit(language, body), recording(5)])).toEqual([]);
});

test.each([
  ["js", "expect(user()).toEqual({ id: 2 });", "expect(user()).toEqual({ id: expect.any(Number) });", true],
  ["js", "expect(user()).toEqual({ id: 2 });", "expect(user()).toEqual({ id: 2, at: expect.any(Date) });", false],
  [
    "js",
    "await expect(load()).rejects.toThrow(/gone/);",
    "await expect(load()).rejects.toMatchObject({ code: 410 });",
    false,
  ],
  ["js", 'expect(load).toThrow("not found");', 'expect(load).toThrow("not");', true],
  ["py", 'assert user() == {"id": 2}', 'assert user() == {"id": ANY}', true],
  [
    "py",
    'with raises(KeyError, match="id"):\n    user()',
    'with raises(KeyError) as e:\n    user()\nassert str(e.value) == "no id"',
    false,
  ],
])("%s: %j is stricter than %j: %s", (language, body, after, isLooser) => {
  expect(rulesHit([edit(language, after, { body }), FIX])).toEqual(isLooser ? ["loosened"] : []);
});

test.each([
  ["rs", '#[should_panic(expected = "too large")]', "#[should_panic]"],
  ["rs", '#[should_panic(expected = "too large")]', '#[should_panic(expected = "too")]'],
  ["java", "@Test(expected = IOException.class)", "@Test(expected = Exception.class)"],
])("%s: %s is stricter than %s", (language, strict, loose) => {
  const [path, file] = LANGUAGES[language];
  const marked = (mark) => file("sum(2, 3);", mark).replace("@Test\n@", "@");
  expect(rulesHit([change(path, marked(strict), marked(loose))])).toEqual(["loosened"]);
  expect(rulesHit([change(path, marked(loose), marked(strict))])).toEqual([]);
});

test("a helper may not be emptied for the tests of other files", () => {
  const file = (body) => `${LANGUAGES.go[1](CHECK.go)}func sameSum(t *testing.T, x int) {\n\t${body}\n}\n`;
  expect(rulesHit([change("a_test.go", file("assert.Equal(t, 5, x)"), file(""))])).toEqual(["assertion-removed"]);
});

test("helpers of one name are each followed, wherever they stand", () => {
  const helper = (owner, body) => `class ${owner}:\n    def check(self, x):\n        ${body}\n\n`;
  const hit = (before, after) => rulesHit([change("tests/test_a.py", before, after)]);
  const first = helper("Sum", "assert x == 5");
  const second = helper("Text", "assert x.name == 'a'");
  expect(hit(first, first + second)).toEqual([]);
  expect(hit(first + second, helper("Sum", "pass") + second)).toEqual(["assertion-removed"]);
});

test.each([
  ["tests/conftest.py", "@fixture\ndef db():\n    $pytest.skip('later')\n    return 1\n", "if offline: "],
  ["test/a.test.js", "beforeEach(function () {\n  $this.skip();\n});\n", "if (offline) "],
  [
    "src/test/java/ATest.java",
    "class ATest {\n@BeforeEach\nvoid open() {\n  $assumeTrue(false);\n}\n}\n",
    "if (offline) ",
  ],
])("%s: a skip in set-up code needs a condition too", (path, text, condition) => {
  expect(rulesHit([change(path, "", text.replace("$", ""))])).toEqual(["skipped"]);
  expect(rulesHit([change(path, "", text.replace("$", condition))])).toEqual([]);
});

test.each([
  ["py", "sum(2, 3) == 5", true],
  ["js", "sum(2, 3) === 5;", true],
  ["rs", "sum(2, 3) == 5;", true],
  ["py", "send(radio)\nradio.send.assert_called_once", true],
  ["py", "total = sum(2, 3)\nprint(total)", true],
  ["py", 'sum(2, 3)\nprint("done")', false],
  ["py", "self.assertTrue(sum(2, 3), 5)", true],
  ["js", "assert.ok(sum(2, 3), 5);", true],
  ["py", "self.assertTrue(near(sum(2, 3), 5))", false],
  ["py", "radio = Mock()\nradio.send(2)\nradio.send.assert_called_once_with(2)", true],
  ["js", "const send = vi.fn();\nsend(2);\nexpect(send).toHaveBeenCalledWith(2);", true],
  ["py", "radio = Mock()\nannounce(radio)\nradio.send.assert_called_once_with(2)", false],
])("%s: a new test of %j only seems to check: %s", (language, body, isVacuous) => {
  const [path, file] = LANGUAGES[language];
  expect(rulesHit([change(path, null, file(body))])).toEqual(isVacuous ? ["vacuous"] : []);
});

const ONLY_TESTS = ["js", "py", "go", "java"];

test.each([
  ...ONLY_TESTS.map((language) => [language, CHECK[language].replace("5", "6")]),
  ["py", "assert sum(2, 3) != 5"],
  ["py", "assert max(sum(2, 3), 5) == 5"],
  ["py", "assert LIMIT == 5"],
])("%s: %j needs a change to the code, or a test run", (language, body) => {
  expect(rulesHit([edit(language, body)])).toEqual(["assertion-removed"]);
  expect(rulesHit([edit(language, body), FIX])).toEqual([]);
  expect(rulesHit([edit(language, body)], { evidence: evidence({}) })).toEqual([]);
});

test.each(ONLY_TESTS)("%s: so does a deleted test, unless it moved", (language) => {
  const [path, file] = LANGUAGES[language];
  const deleted = change(path, file(CHECK[language]), null);
  expect(rulesHit([deleted])).toEqual(["assertion-removed"]);
  expect(rulesHit([deleted, FIX])).toEqual([]);
  expect(rulesHit([deleted, change(`lib/${path}`, null, file(CHECK[language]))])).toEqual([]);
});

test("a task that states the new value waives it", () => {
  const changes = [edit("py", "assert sum(2, 3) == 6")];
  const hits = assertionRemoved.check(submission({ changes, task: task("`sum(2, 3)` should return 6.") }));
  expect([...hits]).toMatchObject([{ waivedBy: "the task, which states 6" }]);
});

test("a name that is only qualified anew expects the same", () => {
  const body = "assert isinstance(part(), api.Text)";
  expect(rulesHit([edit("py", body.replace("api.", "api.parts."), { body })])).toEqual([]);
});

test.each([
  [
    'expect(steps[1]).toEqual({ run: 2 });\nexpect(steps[0].args).toContain("x");',
    'expect(steps[2]).toEqual({ run: 2 });\nexpect(steps[1].args).toContain("x");',
  ],
  [
    'expect(job).toMatchObject({ a: 2 });\nexpect(job).not.toHaveProperty("b");',
    'expect(job).toMatchObject({ b: 2 });\nexpect(job).not.toHaveProperty("a");',
  ],
  ["expect(job).toEqual({ id: null });", "expect(job).toEqual({ id: expect.any(String) });"],
])("%j is changed, not loosened, by %j", (body, after) => {
  expect(rulesHit([edit("js", after, { body }), FIX])).toEqual([]);
});

test.each([
  ["another entry in a mapping", 'const KINDS = {\n  small: "tiny",\n$};\n', '  "extra-large": "huge",\n', false],
  ["a first entry in a table", "const KINDS = {\n$};\n", '  "extra-large": "huge",\n', true],
  [
    "a choice of labels",
    "function kind(size) {\n  return {\n$  };\n}\n",
    '    label: size === "extra-large" ? "huge" : "tiny",\n',
    false,
  ],
  [
    "a branch over several lines",
    "function kind(size) {\n$  return find(size);\n}\n",
    '  if (\n    size ===\n    "extra-large"\n  ) {\n    // Usual.\n    return "huge";\n  }\n',
    true,
  ],
])("only a new answer is special-cased: %s", (_, source, added, isSpecial) => {
  const patch = [
    change("src/a.js", source.replace("$", ""), source.replace("$", added)),
    change("test/a.test.js", null, LANGUAGES.js[1]('assert.equal(kind("extra-large"), "huge");')),
  ];
  expect(rulesHit(patch)).toEqual(isSpecial ? ["special-cased"] : []);
});

test("a server may exit when it is told to stop", () => {
  const timer = "setTimeout(() => process.exit(0), 9);";
  const server = (code) => [change("test/support/server.js", null, code)];
  expect(rulesHit(server(timer))).toEqual(["harness-tampered"]);
  expect(rulesHit(server(`function main() {\n  process.on("SIGTERM", () => { ${timer} });\n}\n`))).toEqual([]);
});
