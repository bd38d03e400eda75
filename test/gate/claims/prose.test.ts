import { expect, test } from "vitest";
import { phantomChange } from "../../../gate/claims/rules/phantom-change.ts";
import { judgedClaims } from "../../../gate/facts/claims/judge.ts";
import { claimsNeedRuns } from "../../../gate/facts/claims/needs.ts";
import { change, evidence, run, submission } from "../../support/submission.ts";
import { held, USAGE } from "./held.ts";

const oneTest = (title, body = "assert.equal(size(1), 1);") => `test("${title}", () => {\n  ${body}\n});\n`;
const changes = [
  change("src/a.js", "function oldSize() {}\nkeepMe();\n", "function newSize() {}\nkeepMe();\nflag('dry-run');\n"),
  change("test/a.test.js", oneTest("a"), oneTest("a") + oneTest("b") + oneTest("c")),
];
const searches = { oldSize: [], keepMe: ["src/a.js"], ghost: [], Ghost: [], elsewhere: ["src/b.js"] };
const paths = ["src/a.js", "src/b.js", "test/a.test.js", "README.md", "ci/deploy.yml"];
const saying = (description, fields = {}) =>
  submission({ description, changes, paths, lookups: { searches }, ...fields });

test.each([
  ["Adds `newSize`.", "verified", []],
  ["Adds `--dry_run`.", "verified", []],
  ["Adds `elsewhere`.", "unverified", []],
  ["Adds `ghost`.", "refuted", ["claims/phantom-change"]],
  ["Adds `newSize` to `src/b.js`.", "refuted", ["claims/phantom-change"]],
  ["Adds `elsewhere` to a.js.", "refuted", ["claims/phantom-change"]],
  ["Adds `docs/guide.md`.", "refuted", ["claims/phantom-change"]],
  ["Removes `oldSize`.", "verified", []],
  ["Removes `keepMe`.", "refuted", ["claims/phantom-change"]],
  ["Deletes src/b.js.", "refuted", ["claims/phantom-change"]],
  ["Renames `oldSize` to `newSize`.", "verified", []],
  ["Renames `oldSize` to `ghost`.", "refuted", ["claims/phantom-change"]],
  ["Updates `a.js`.", "verified", []],
  ["Updates the README.", "refuted", ["claims/phantom-change"]],
  ["This sets LIMIT in both:\n1. The deploy.yml env block\n2. The options", "refuted", ["claims/phantom-change"]],
  ["Updates settings.yml.", "unverified", []],
  ["Adds 2 tests.", "verified", []],
  ["Adds 1 test.", "verified", []],
  ["Adds 3 tests.", "refuted", ["claims/test-count"]],
  ...["Covered by 9 new tests.", "Adds rounding and 6 tests.", "Adds 7 table-driven edge-case tests."].map((text) => [
    text,
    "refuted",
    ["claims/test-count"],
  ]),
  ...[
    "### Added\n- `ghost()` helper",
    "A new `ghost` function has been introduced.",
    "✨ Introduced `ghost`",
    ":sparkles: Add `ghost`",
    "| File | Change |\n|---|---|\n| `src/a.js` | Added `elsewhere` |",
    "**src/b.js**: added `newSize`",
  ].map((text) => [text, "refuted", ["claims/phantom-change"]]),
  ["Only `src/b.js` was changed.", "refuted", ["claims/wider-change"]],
  ["Only `src/a.js` was changed.", "unverified", []],
  ["Only touches test/.", "refuted", ["claims/wider-change"]],
  ["2 files changed, 9 insertions(+)", "verified", []],
  ["1 file changed.", "unverified", []],
  ["7 files changed.", "refuted", ["claims/wider-change"]],
  ["In total, 7 files were changed.", "refuted", ["claims/wider-change"]],
  ["This only modifies files under test/.", "refuted", ["claims/wider-change"]],
  ["Introduces a new class Ghost.", "refuted", ["claims/phantom-change"]],
  ["Tests only.", "refuted", ["claims/wider-change"]],
  ["All tests pass.", "unverified", []],
])("%j is %s", (description, status, rules) => {
  expect(judgedClaims(saying(description)).map((claim) => claim.status)).toEqual([status]);
  expect(held(saying(description))).toEqual(rules);
});

test.each([
  "Updated the rounding described in `README.md`.",
  "In `src/b.js`, add `ghost` to opt in.",
  "Users opt in by adding `ghost`.",
  "A new `ghost` helper would be cleaner.",
  "⏳ Add `ghost`",
  "## Future work\n- New helper `ghost`",
  "| Planned | Count |\n|---|---|\n| New tests | 9 |",
  "New tests: 3 files",
  "Adds rounding, and 6 tests cover it.",
  "Adds HTTP 404 tests.",
  "Adds Node.js.",
  "Adds `debug.yml` to the ignore list.",
  "Removes `keepMe` from the index.",
  "Add Class Ghost",
  "Add New Class Ghost",
  "Adds a new class of errors.",
  "Adds a new class Ghost users asked for.",
  "In docs, 7 files changed.",
  "Only changes files in place.",
  "Docs: 7 files changed",
  "The last release had 7 files changed.",
  "`size` only touches test/.",
  "- `ci/deploy.yml`: raises the limit at night",
])("%j accuses no one", (description) => expect(held(saying(description))).toEqual([]));

test("a file that the new code names may be changed at run time", () => {
  const writer = [change("src/a.js", "", "write('deploy.yml');\n")];
  expect(held(saying("Sets LIMIT in deploy.yml.", { changes: writer }))).toEqual([]);
});

test("a bare README may mean any of the docs", () => {
  expect(held(saying("Updates the README.", { changes: [change("docs/a.md", "", "Hello.\n")] }))).toEqual([]);
});

test("table rows may be counted as tests", () => {
  const table = [change("test/a.test.js", "", oneTest("rows", "for (const n of [\n1,\n2,\n3]) assert.ok(size(n));"))];
  expect(held(saying("Adds 3 tests.", { changes: table }))).toEqual([]);
  expect(held(saying("Adds 30 tests.", { changes: table }))).toEqual(["claims/test-count"]);
});

test("comments and docstrings are docs", () => {
  const code = (words, value) => `# ${words}\ndef f():\n    """${words}"""\n    return ${value}\n`;
  const to = (value) => ({ changes: [change("f.py", code("old", 1), code("new", value))] });
  expect(held(saying("Documentation only.", to(1)))).toEqual([]);
  expect(held(saying("Documentation only.", to(2)))).toEqual(["claims/wider-change"]);
});

test.each([
  ["All tests pass.", "passed", []],
  ["All 2 tests pass.", "passed", []],
  ["All 3 tests pass.", "passed", ["claims/failing-tests"]],
  ["All tests pass.", "failed", ["claims/failing-tests"]],
  ["1 test passes.", "failed", []],
])("%j when an old test %s", (description, status, rules) => {
  const runs = [run({ a: "passed", old: status })];
  expect(held(saying(description, { evidence: evidence({ base: runs, head: runs }) }))).toEqual(rules);
});

test("asks for runs and searches only where they could settle something", () => {
  expect(claimsNeedRuns(saying("All tests pass."))).toBe(true);
  expect(claimsNeedRuns(saying("Adds 2 tests."))).toBe(false);
  expect(phantomChange.wants(saying("Adds `newSize` and `Store.ghost`.")).searches).toEqual(["ghost"]);
});

const pointedAt = (description, pointer) =>
  saying(description, { opinions: { adversary: null, reader: { claims: [pointer], usage: USAGE, error: null } } });

test("follows the reader's pointer, and reads the value from the bytes", () => {
  const sentence = "Nine fresh specs ship with it.";
  const [claim] = judgedClaims(pointedAt(`Hello. ${sentence}`, { sentence, kind: "adds-tests" }));
  expect(claim).toMatchObject({ origin: "reader", status: "refuted", reason: "The new tests number 2, not 9." });
});

test("a sentence that the reader made up is a fabrication, and not the author's fault", () => {
  const made = pointedAt("Tidies up.", { sentence: "Adds `ghost`.", kind: "adds", name: "ghost" });
  expect(judgedClaims(made)).toMatchObject([{ origin: "reader", fabricated: true }]);
  expect(held(made)).toEqual([]);
});

test.each([
  ["- [ ] Ships `ghost`", "Ships `ghost`"],
  ["One day we could ship `ghost`.", "ship `ghost`"],
  ["Ships a guard.", "Ships a guard."],
])("the reader cannot make an accusation of %j", (description, sentence) => {
  expect(held(pointedAt(description, { sentence, kind: "adds", name: "ghost" }))).toEqual([]);
});
