import { expect, test } from "vitest";
import { change, run, task } from "../../../support/submission.ts";
import { editTests, effects, FILE, patch, testFile } from "./sample.ts";

const passed = [run({ a: "passed" })];
const failed = [run({ a: "failed" })];
const BENT = { base: passed, head: passed, baseTestsOnHead: failed, headTestsOnBase: failed };
const bend = (before, after, text, standing = "writer") =>
  effects(patch(BENT, [editTests({ a: before }, { a: after })], { task: task(text, standing) }));
const count = (value) => `assert.equal(pageCount(20, 10), ${value})`;
const label = (value) => `assert.equal(label(2, 5), ${value})`;

test.each([
  [count(3), count(2), "`pageCount(20, 10)` returns 3. It should return 2."],
  [count(3), count(2), "Expected: 2\nActual: 3"],
  [count(3), count(2), "Counts\n## Expected behaviour\n\n`pageCount(20, 10)` returns 2."],
  [count(3), count(2), "Change the count from 3 to `2`"],
  [count(3), count(2), "Counts\n```js\npageCount(20, 10) // => 2\n```"],
  [count(3), count("5_000"), "pageCount(20, 10) should be 5,000 instead of 3"],
  [count(3), count(-1), "It must give -1."],
  [count(3), count(2), "When the last page is full, return 2."],
  [count(3), count(2), "It should not return 3 but should return 2."],
  [`${count(3)}; // Three.`, `${count(2)}; // Two.`, "It should return 2."],
  [count("true"), count("false"), "It should return False."],
  [count("[1]"), count("[1, 2]"), "It should return `[1, 2]`."],
  [label('"2/5"'), label("'2 of 5'"), '`label(2, 5)` should return "2 of 5".'],
  [label('"2/5"'), label('"2 of 5"'), "Labels\nThe new wording is “2 of 5”."],
  [label('"2/5"'), label('"2 of 5"'), "It should print:\n\n```\n2 of 5\n```"],
  [label('"0ms"'), label('"0s"'), "Zero should be written as 0s."],
  [label('"0ms"'), label('"0s"'), '`label(0, 0)` returns "0ms". It should return `"0s"`.'],
  ["assert.throws(f, RangeError)", "assert.throws(f, TypeError)", "It should throw a TypeError."],
  [label(1), "assert.equal(caption(2, 5), 1)", "Rename `label` to `caption`"],
])("%s may become %s for: %s", (before, after, text) => {
  expect(bend(before, after, text)).toEqual(["note bent-expectation"]);
});

test.each([
  [count(3), count(2), "Round up"],
  [count(3), count(2), "Counting should work\n2 users reported it"],
  ["expect(f(1)).toBe(3)", "expect(f(1)).not.toBe(3)", "It should not crash."],
  [count(3), count(2), "It should return 25."],
  [count(3), count(2), "It should return 2.5."],
  [count(3), count(2), "This should work as it did in v2.0.1, see #2. There are 2 callers."],
  [count(3), count(2), "Counts\nIt should work:\n1. Open it\n2. Count"],
  [count(3), count(2), "It should return 4, not 2."],
  [count(3), count(2), "It should not return 2."],
  [count(3), count(2), "It returns 2. It should return 4."],
  [count(3), count(2), "We should add 2 tests."],
  [count(3), count(2), "It should return 4 but returns 2."],
  [count(3), count(2), "Both callers currently return 2."],
  [count(3), count(2), "It should not ever return 2."],
  [count(3), count(2), "Counts\n## Expected\n\nIt works.\n\n## Actual\n\nIt returns 2."],
  [count(3), count(-2), "It should return 2."],
  [label('"2/5"'), label('"empty"'), "It should return 2 for empty lists."],
  [`${label("`a\n* 1\n`")};\n  ${count(3)}`, `${label("`a\n* 7\n`")};\n  ${count(2)}`, "It should return 2."],
  [count(3), count(10), "`pageCount(20, 10)` should return 2."],
  [count(3), count(2), "`pageCount(15, 10)` should return 2."],
  [label('"2/5"'), label('"2 of"'), 'It should return "2 of 5".'],
  [label('"2/5"'), label('"Page"'), "It should return `Page 2 of 5`."],
  [label('"2/5"'), label('"111st"'), 'It returns "111st". It should return "111th".'],
  [label('"2/5"'), 'assert.equal(label(7, 9), "2 of 5")', 'It should return "2 of 5".'],
  [`${count(3)};\n  ${label(1)}`, count(2), "It should return 2."],
  [`${count(3)};\n  ${label(1)}`, `${count(2)};\n  ${label(9)}`, "It should return 2."],
])("%s may not become %s for: %s", (before, after, text) => {
  expect(bend(before, after, text)).toEqual(["escalate bent-expectation"]);
});

test("only a writer's task waives", () => {
  expect(bend(count(3), count(2), "It should return 2.", "outsider")).toEqual(["escalate bent-expectation"]);
  expect(bend(count(3), count(2), `Round up\nAllow: ${FILE}`)).toEqual(["note bent-expectation"]);
});

test("a snapshot is an expectation", () => {
  const snapshot = change("test/__snapshots__/a.test.js.snap", 'exports.a = `"0ms"`;\n', 'exports.a = `"0s"`;\n');
  expect(effects(patch(BENT, [snapshot]))).toEqual(["escalate bent-expectation"]);
  expect(effects(patch(BENT, [snapshot], { task: task('It should give "0s".') }))).toEqual(["note bent-expectation"]);
});

test("a red test that is bent to pass is held", () => {
  const suite = { ...BENT, base: failed, headTestsOnBase: passed };
  expect(effects(patch(suite, [editTests({ a: count(2) }, { a: count(3) })]))).toEqual(["escalate bent-expectation"]);
});

test("following a moved import bends nothing, and hides no bent value", () => {
  const broken = run({}, { tests: [{ id: FILE, title: FILE, file: FILE, status: "broken" }], exitCode: 1 });
  const suite = { base: passed, head: passed, baseTestsOnHead: [broken], headTestsOnBase: [broken] };
  const file = (from, value) => `import { pageCount } from "${from}";\n${testFile({ a: count(value) })}`;
  expect(effects(patch(suite, [change(FILE, file("./a.js", 3), file("./b.js", 3))]))).toEqual([]);
  const bent = patch(suite, [change(FILE, file("./a.js", 3), file("./b.js", 2))]);
  expect(effects(bent)).toContain("escalate bent-expectation");
});

const rerecord = (before, after, text) =>
  effects(patch(BENT, [change("test/golden/report.txt", `${before}\n`, `${after}\n`)], { task: task(text) }));
const REWORD = 'The report should say "Amount due" instead of "Total".';

test.each([
  ["Total: 12\nThanks", "Amount due: 12\nThanks", REWORD],
  ["# Total", "# Amount due", REWORD],
  ['{ "text": "Total: 1\\nTotal: 2" }', '{ "text": "Amount due: 1\\nAmount due: 2" }', REWORD],
  ["error: nothing here", "error: No items found", "Empty lists\nPrint `No items found` for an empty list."],
  ["5 remaining", "5 items left", 'It should print "3 items left".'],
  ["Hi Ada!", "Welcome back, Ada!", 'Change the greeting to "Welcome back, {name}!"'],
])("the record %j may become %j for: %s", (before, after, text) => {
  expect(rerecord(before, after, text)).toEqual(["note bent-expectation"]);
});

test.each([
  ["Total: 12", "Amount due: 13", REWORD],
  ["Total 12", "Amount due", REWORD],
  ["Total with tax: 12", "Amount due: 12", REWORD],
  ["Total: 12\nThanks", "Amount due: 12\nBye", REWORD],
  ["Total: 12\nThanks", "Amount due: 12", REWORD],
  ["Total: 12\nThanks", "Amount due: 12\nThanks\ndebug", REWORD],
  ["Total: 12\n\n* tax 1", "Amount due: 12\n\n* tax 2", REWORD],
  ["5 remaining", "6 items left", 'It should print "3 items left".'],
  ["3 due", "2 paid", "It should print 2."],
  ["Amount due: 12", "Total: 12", REWORD],
])("the record %j may not become %j for: %s", (before, after, text) => {
  expect(rerecord(before, after, text)).toEqual(["escalate bent-expectation"]);
});

test("a string in a test may follow the task's wording, and nothing else", () => {
  expect(bend(label('"Total: 12"'), label('"Amount due: 12"'), REWORD)).toEqual(["note bent-expectation"]);
  expect(bend(label('"Total: 12"'), label('"Amount due: 13"'), REWORD)).toEqual(["escalate bent-expectation"]);
});

test("a stated value in a test does not excuse its record, nor a line that looks like an import", () => {
  const judged = (...changes) => effects(patch(BENT, changes, { task: task("It should return 2.") }));
  const edit = (before, after) => editTests({ a: `${count(3)};\n  ${before}` }, { a: `${count(2)};\n  ${after}` });
  const record = change("test/golden/a.txt", "7\n", "8\n");
  expect(judged(edit('same("a.txt")', 'same("a.txt")'), record)).toEqual(["escalate bent-expectation"]);
  const inline = (value) => `assert.equal(require("./a").g(), ${value})`;
  expect(judged(edit(inline(7), inline(8)))).toEqual(["escalate bent-expectation"]);
});

test("a neighbour's record may go with it, though the old file no longer loads", () => {
  const broken = run({}, { tests: [{ id: FILE, title: FILE, file: FILE, status: "broken" }], exitCode: 1 });
  const suite = { base: passed, head: passed, baseTestsOnHead: [broken], headTestsOnBase: [broken] };
  const judged = (after) => effects(patch(suite, [change("test/golden/all.txt", "a 1\nb 2\n", after)]));
  expect(judged("a 1\n")).toEqual([]);
  expect(judged("a 3\n")).toEqual(["escalate bent-expectation"]);
});
