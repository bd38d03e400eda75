import { expect, test } from "vitest";
import { parseNodeTap, parseTape } from "../../sandbox/reports/tap-tests.ts";
import { statuses } from "./gathering.ts";

test("node-tap's tests are its subtests, even those with no assertion", () => {
  const report = [
    "1..1",
    "        ok 1 - should be equal",
    "        not ok 2 - should be equal",
    "    not ok 1 - adds # time=1ms",
    "    ok 2 - empty # time=1ms",
    "not ok 1 - a.js # time=9ms",
  ];
  const tests = parseNodeTap(report.join("\n"), String, "");
  expect(statuses({ tests })).toEqual({ "a.js > adds": "failed", "a.js > empty": "passed" });
});

test("a tape test that throws has failed, whatever it asserted first", () => {
  const tests = parseTape("TAP version 13\n# first\nok 1 a\n# second\nok 2 b\nTypeError: no\n", "a.js");
  expect(statuses({ tests })).toEqual({ "a.js > first": "passed", "a.js > second": "failed", "a.js": "broken" });
});
