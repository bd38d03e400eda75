import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseJunit } from "../../sandbox/reports/junit.ts";
import { parseNodeEvents } from "../../sandbox/reports/node-events.ts";
import { testResult, withUniqueIds } from "../../sandbox/reports/results.ts";
import { parseTap } from "../../sandbox/reports/tap.ts";
import { statuses } from "./gathering.ts";

const JUNIT = `<?xml version="1.0"?>
<testsuites name="run at 12:00"><testsuite name="sum">
  <testcase classname="sum" name="a &lt; b" file="t.py"/>
  <testcase classname="sum" name="007"><failure message="no">trace</failure></testcase>
  <testsuite name="inner"><testcase name="off"><skipped/></testcase><testcase name="throws"><error/></testcase></testsuite>
</testsuite><testsuite/></testsuites>`;

const TAP = `TAP version 14
1..3
# Subtest: group
    ok 1 - issue \\#4
    not ok 2 - bad
      ---
      message: |
        ok 9 - only quoted
      ...
    1..2
not ok 1 - group
ok 2 - off # SKIP no database
not ok 3 later # todo`;

const asSaved = [(text) => text, (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}\r\n`];

test.each(asSaved)("reads JUnit", (save) => {
  expect(statuses({ tests: parseJunit(save(JUNIT), String) })).toEqual({
    "t.py > sum > a < b": "passed",
    "sum > 007": "failed",
    "sum > inner > off": "skipped",
    "sum > inner > throws": "failed",
  });
});

test.each(asSaved)("reads TAP", (save) => {
  const expected = { "group > issue #4": "passed", "group > bad": "failed", off: "skipped", later: "skipped" };
  expect(statuses({ tests: parseTap(save(TAP)) })).toEqual(expected);
});

test.each([
  ["several reports in a row", "ok 1 a\n1..1\nTAP version 13\nnot ok 1 b\n1..1\n"],
  ["a progress bar between tests", "1..2\nok 1 a\n10%\r90%\u2028\nnot ok 2 b\n"],
  ["tests after the planned ones, and their own plan", "1..1\nok 1 a\n1..1\nnot ok 1 b\n"],
])("TAP with %s loses no failure", (_, report) => {
  expect(statuses({ tests: parseTap(report) })).toEqual({ a: "passed", b: "failed" });
});

test.each(["expected: 1\nactual: 2", "expected: [Function: f] }\nactual: 2"])("a TAP failure keeps %j", (block) => {
  const report = `not ok 1 a\n  ---\n${block.replace(/^/gm, "    ")}\n  ...\n1..1\n`;
  expect(parseTap(report)).toMatchObject([{ message: block }]);
});

test("a report that is cut off gives no results", () => {
  for (let end = 0; end < JUNIT.length; end++) expect(() => parseJunit(JUNIT.slice(0, end), String)).toThrow();
  const lines = TAP.split("\n");
  for (let end = 0; end < lines.length; end++) expect(() => parseTap(lines.slice(0, end).join("\n"))).toThrow();
  expect(() => parseTap("1..1\nok 1\nBail out! no database")).toThrow("no database");
  expect(() => parseNodeEvents('{"type":"test:pass","name":"a"}\n', String)).toThrow("cut off");
});

test("ids come out unique, whatever the titles", async () => {
  const titles = fc.array(fc.constantFrom("a", "a #2", "a #3", "a #2 #2", "b"));
  const property = fc.property(titles, (names) => {
    const tests = withUniqueIds(names.map((name) => testResult(null, [name], "passed")));
    return new Set(tests.map(({ id }) => id)).size === names.length;
  });
  await fc.assert(property, { seed: 1 });
});
