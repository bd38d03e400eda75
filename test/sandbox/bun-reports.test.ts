import { expect, test } from "vitest";
import { parseBun } from "../../sandbox/reports/bun.ts";

const LOG = `b.test.ts:

# Unhandled error between tests
-------------------------------
error: Cannot find module './absent'
-------------------------------

a.test.ts:
logged
2 | test("crashes", () => undefined.x);
                          ^
TypeError: undefined is not an object
(fail) a & b > inner > crashes [0.04ms]

 0 pass
Ran 2 tests across 2 files. [35.00ms]
`;
const failing = (name, group = "") =>
  `<testcase name="${name}" classname="${group}"><failure type="Error" /></testcase>`;
const suite = (name, inner) => `<testsuite name="${name}">${inner}</testsuite>`;
const parse = (log, suites) => parseBun(log, suites && `<testsuites>${suites}</testsuites>`, (path) => path);

test.each([
  ["1.2", suite("a.test.ts", failing("crashes", "inner &amp;gt; a &amp;amp; b"))],
  [
    "1.5",
    suite("b.test.ts", failing("(unhandled error)")) +
      suite("a.test.ts", suite("a &amp; b", suite("inner", failing("crashes")))),
  ],
])("Bun %s's report gets its errors, and the files that did not load, from the log", (_, suites) => {
  expect(parse(LOG, suites)).toMatchObject([
    { id: "a.test.ts > a & b > inner > crashes", status: "failed", message: "TypeError: undefined is not an object" },
    { id: "b.test.ts", status: "broken", message: "error: Cannot find module './absent'" },
  ]);
});

test("a run of Bun that ends early, or passes with no report, gives no results", () => {
  expect(() => parse(LOG.replace(/^Ran .*/m, ""))).toThrow("ended before");
  expect(() => parse(LOG.replace("0 pass", "1 pass"))).toThrow("no JUnit report");
});
