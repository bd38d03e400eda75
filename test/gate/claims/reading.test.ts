import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { assertionsOf } from "../../../gate/facts/claims/prose/assertions.ts";
import { submission } from "../../support/submission.ts";

const paths = ["README.md", "package.json", "ci/deploy.yml", ".gitignore"];
const read = (description) => assertionsOf(submission({ description, paths })).map(({ assertion }) => assertion);

describe("the tests pass", () => {
  test.each([
    "All tests pass.",
    "Tests are passing ✅",
    "**All existing tests still pass**",
    "The full test suite is green.",
    "All \u001b[1;32mtests pass\u001b[0m.",
    "cargo test passes",
    "- [x] `npm test` passes",
    "I ran the tests and they all pass.",
    "Verified that all tests pass locally.",
    "Fixes the crash when the list is empty; all tests pass.",
    "Rounds up, and the whole suite passes with no failures.",
    "| Check | Result |\n|---|---|\n| Tests | ✅ Pass |",
    "## Test plan\r\n\r\n- All unit tests passed in 1.4s\r\n",
    "Test plan:\n- All tests pass",
    "Uses `<!--` as a marker.\n\nAll tests pass.",
  ])("%j", (text) => expect(read(text)).toEqual([{ kind: "tests-pass", count: undefined, whole: true }]));

  test.each([
    ["All 11 tests pass.", 11, true],
    ["Tests: 42/42 passing", 42, true],
    ["12 of 12 tests passed", 12, true],
    ["Result: 31 passed, 0 failed.", 31, false],
    ["1,204 tests pass", 1204, false],
    ["`pytest`: 9 passed, 0 failed", 9, false],
  ])("%j has a count", (text, count, whole) => expect(read(text)).toEqual([{ kind: "tests-pass", count, whole }]));
});

test.each([
  ["In v2.0.1 `foo.bar()` gave 1.4. This patch adds 2 tests, for 1.5h and 0.5m.", { kind: "adds-tests", count: 2 }],
  ["Added seven new regression tests.", { kind: "adds-tests", count: 7 }],
  ["5 tests were added.", { kind: "adds-tests", count: 5 }],
  ["Mends the parser, with 4 new tests.", { kind: "adds-tests", count: 4 }],
  ["feat: add `checkSize()`", { kind: "adds", name: "checkSize" }],
  ["I've added a new helper called check_size.", { kind: "adds", name: "check_size" }],
  ["Introduces a `checkSize` guard.", { kind: "adds", name: "checkSize" }],
  ["Handles fractions and adds `checkSize`.", { kind: "adds", name: "checkSize" }],
  ["- **Parser**: added `checkSize`", { kind: "adds", name: "checkSize" }],
  ["Added:\n- `checkSize`", { kind: "adds", name: "checkSize" }],
  ["Adds `checkSize` to `src/a.js`.", { kind: "adds", name: "checkSize", path: "src/a.js" }],
  ["The `legacy` flag has been removed.", { kind: "removes", name: "legacy" }],
  ["Renames `a` to `b`.", { kind: "renames", name: "a", to: "b" }],
  ["Updated the README.", { kind: "changes-file", path: "README" }],
  ["Bumps the version in package.json.", { kind: "changes-file", path: "package.json" }],
  [
    "We now define LIMIT in both:\n1. The deploy.yml env block\n2. The options",
    { kind: "changes-file", path: "deploy.yml" },
  ],
  ["No code changes.", { kind: "only", scopes: ["docs", "tests"] }],
  ["No production code was changed.", { kind: "only", scopes: ["docs", "tests"] }],
  ["Added tests for postage.", { kind: "adds-tests", count: 1 }],
  ["Docs-only change.", { kind: "only", scopes: ["docs"] }],
  ["Only tests and docs were changed.", { kind: "only", scopes: ["docs", "tests"] }],
  ["This PR only touches tests.", { kind: "only", scopes: ["tests"] }],
])("reads %j", (text, assertion) => expect(read(text)).toEqual([assertion]));

test("reads each name of a list", () => {
  expect(read("Updates `a.yml` and `b.js`.").map(({ path }) => path)).toEqual(["a.yml", "b.js"]);
  expect(read("Adds `one`, `two` and `three`.").map(({ name }) => name)).toEqual(["one", "two", "three"]);
});

test.each([
  "Make sure all tests pass.",
  "If all tests pass, merge it.",
  "Run the suite, and confirm that all tests pass.",
  "Do all tests pass?",
  "Not all tests pass.",
  "All tests pass except the clock test.",
  "All tests pass, apart from one.",
  "Tests: 40/40 passing (2 pre-existing failures)",
  "9/11 tests pass.",
  "The new tests pass.",
  "`pytest tests/test_a.py` passes.",
  "The regression test passes.",
  "All parser tests pass.",
  "Test now passes.",
  "Tests pass the flag on to the runner.",
  "Before this change, all tests passed.",
  'The banner now reads "Done. All tests pass."',
  "- [ ] All tests pass\n  - Adds `detail`",
  "> All tests pass.",
  "```\nAll tests pass.\n```",
  "<!--\nAll tests pass.\n-->",
  "~~Adds `checkSize`.~~",
  "## Follow-up\n\n- Add `checkSize`",
  "A later patch could:\n- Add `checkSize`",
  "Add `checkSize` in a follow-up.",
  "TODO: add `checkSize`",
  "This does not add `checkSize`.",
  "Previously added `checkSize`, which broke.",
  "`checkSize` was added in #12.",
  "The hook runs and removes `cache_dir`.",
  "Adds a link to README.md.",
  "Update package.json parsing.",
  "Adds support for Node.js.",
  "Adds 3 test files.",
  "docs: explain units",
  'Revert "Add `checkSize`"\n\nAdds `checkSize`.',
  "Tidy (#2)\n\n* Add `checkSize`\n\n* Address review\n",
  "Tidy (#2)\n\n* Guard sizes (#1)\n\nAdds `checkSize`.\n",
  "Adds `checkSize`. Then I inlined checkSize again.",
  "Remove local.json from tracking (already in .gitignore).",
])("takes %j for no assertion", (text) => expect(read(text)).toEqual([]));

test("line endings and a byte-order mark change nothing", async () => {
  const piece = fc.constantFrom(
    "All tests pass.",
    "- Adds `a_b`",
    "- [ ] Adds 2 tests",
    "```",
    "",
    "# Future",
    "Added:",
  );
  const property = fc.property(fc.array(piece), (lines) => {
    expect(read(`\uFEFF${lines.join("\r\n")}`)).toEqual(read(lines.join("\n")));
  });
  await fc.assert(property, { seed: 1 });
});

test.each(["a", "` ", "Adds `a`, ", "- x:\n", "<!--", "all tests pass, "])("reads on after a flood of %j", (piece) => {
  expect(read(`${piece.repeat(2e5 / piece.length)}-->\n\nAdds 3 tests.`)).toContainEqual({
    kind: "adds-tests",
    count: 3,
  });
});
