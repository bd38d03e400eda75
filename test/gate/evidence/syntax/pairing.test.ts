import * as fc from "fast-check";
import { expect, test } from "vitest";
import { testCasesOf } from "../../../../gate/facts/test-code/cases.ts";
import { carryInlineTests } from "../../../../gate/facts/test-code/inline.ts";
import { pairingOf } from "../../../../gate/facts/test-code/pairing.ts";
import { change, submission, version } from "../../../support/submission.ts";
import { CHECK, edit, LANGUAGES, rulesHit } from "../static/samples.ts";

const pairOf = (...changes) => pairingOf(submission({ changes })).pairs[0];
const BOTH = "def test_sums():\n    assert sum(2, 3) == 5\n    assert sum(4, 4) == 8\n";

test.each([
  ["renamed", BOTH.replace("sums", "adds"), true],
  ["split", "def test_a():\n    assert sum(2, 3) == 5\ndef test_b():\n    assert 8 == sum(4, 4)\n", true],
  [
    "tabled",
    '@pytest.mark.parametrize("a,b,c", [(2, 3, 5), (4, 4, 8)])\ndef test_all(a, b, c):\n    assert sum(a, b) == c\n',
    true,
  ],
  [
    "put in a helper",
    "def same(a, b, c):\n    assert sum(a, b) == c\ndef test_sums():\n    same(2, 3, 5)\n    same(4, 4, 8)\n",
    true,
  ],
  [
    "tabled with a bent value",
    '@pytest.mark.parametrize("a,b,c", [(2, 3, 5), (4, 4, 9)])\ndef test_all(a, b, c):\n    assert sum(a, b) == c\n',
    false,
  ],
  ["given another input", BOTH.replace("4, 4", "6, 2"), false],
  ["halved", "def test_a():\n    assert sum(2, 3) == 5\n", false],
  ["removed", "", false],
])("a test that is moved and %s checks the same: %#", (_, after, same) => {
  expect(pairOf(change("test_a.py", BOTH, null), change("test_b.py", null, after)).checksSameOrMore).toBe(same);
});

test.each([
  ["js", "for (const [a, b, c] of [[2, 3, 5], [1, 1, 2]]) assert.equal(sum(a, b), c);"],
  [
    "go",
    'cases := []struct{ a, b, want int }{{2, 3, 5}}\nfor _, c := range cases {\nif got := Sum(c.a, c.b); got != c.want { t.Error("no") }\n}',
  ],
  ["rs", "for (a, b, c) in [(2, 3, 5)] { assert_eq!(sum(a, b), c); }"],
  ["java", "for (int[] c : new int[][] {{2, 3, 5}}) assertEquals(c[2], sum(c[0], c[1]));"],
])("%s: a table checks the same, and a bent row shows its values", (language, table) => {
  expect(pairOf(edit(language, table)).checksSameOrMore).toBe(true);
  const bent = pairOf(edit(language, table.replace("5", "6"), { body: table }));
  expect(bent.changedExpectations).toMatchObject([{ oldValues: ["5"], newValues: ["6"] }]);
});

test.each(Object.keys(LANGUAGES))("%s: a changed expectation shows its values", (language) => {
  const pair = pairOf(edit(language, CHECK[language].replace("5", "6")));
  expect(pair).toMatchObject({
    checksSameOrMore: false,
    changedExpectations: [{ oldValues: ["5"], newValues: ["6"] }],
  });
});

test.each(Object.entries(LANGUAGES))("%s: CRLF and a BOM change nothing", (language, [path, file]) => {
  const text = file(CHECK[language]);
  const saved = `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  const read = (code) =>
    testCasesOf(version(path, code))[0].assertions.map(({ subject, relation, expected, line, quote }) => [
      subject.text,
      relation,
      expected.text,
      line,
      quote,
    ]);
  expect(read(saved)).toEqual(read(text));
  expect(pairOf(change(path, text, saved)).checksSameOrMore).toBe(true);
});

test.each([
  ["go", CHECK.go, 'if diff := cmp.Diff(5, Sum(2, 3)); diff != "" { t.Fatal(diff) }', true],
  ["py", "with pytest.raises(KeyError):\n    find(2)", "with self.assertRaises(KeyError):\n    find(2)", true],
  ["py", "with pytest.raises(KeyError):\n    find(2)", "with pytest.raises(KeyError):\n    find(3)", false],
  ["js", CHECK.js, "if (process.env.STRICT) { $ }", false],
  ["rs", 'parse("2").unwrap();', 'parse("3").unwrap();', false],
])("%s: %j to %j checks the same: %s", (language, body, after, same) => {
  expect(pairOf(edit(language, after, { body })).checksSameOrMore).toBe(same);
});

test("Rust's inline tests are carried to other code", () => {
  const file = (code, name) => `${code}\n\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn ${name}() {}\n}\n`;
  const carried = carryInlineTests(
    version("a.rs", file('const A: &str = "é";', "old")),
    version("a.rs", file("fn b() {}", "new")),
  );
  expect(carried).toBe(file('const A: &str = "é";', "new"));
});

test("any scrap of code is read without an error, and keeps its own checks when it moves", async () => {
  const scrap = fc
    .array(
      fc.constantFrom(
        ...Object.values(CHECK),
        ..."(){}[]\"'`,.!\n",
        "assert",
        "expect",
        "if ",
        "return",
        "constructor",
        "==",
      ),
    )
    .map((parts) => parts.join(""));
  const property = fc.property(fc.constantFrom(...Object.values(LANGUAGES)), scrap, ([path, file], body) => {
    const changes = [change(`moved/${path}`, file(body), file(body), { from: path })];
    expect(rulesHit(changes)).toEqual([]);
    for (const each of testCasesOf(changes[0].head))
      expect(each.assertions.every(({ line }) => line >= each.line)).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});
