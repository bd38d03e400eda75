import { expect, test } from "vitest";
import { change, evidence, run, submission } from "../../../support/submission.ts";
import { editTests, effects, FILE } from "./sample.ts";

const SOURCE = "export function count(n) {\n  return n;\n}\nexport const twice = (n) => 2 * count(n);\n";
const RENAMED = SOURCE.replaceAll("count", "tally");

function renaming({
  source = RENAMED,
  assertion = "assert.equal(tally(1), 1)",
  message = "TypeError: count is not a function",
  description = "Rename count to tally",
}) {
  const passed = [run({ a: "passed" })];
  const failed = [run({}, { tests: [{ ...passed[0].tests[0], file: FILE, status: "failed", message }], exitCode: 1 })];
  const changes = [change("src/a.js", SOURCE, source), editTests({ a: "assert.equal(count(1), 1)" }, { a: assertion })];
  const runs = evidence({ base: passed, head: passed, baseTestsOnHead: failed, headTestsOnBase: passed });
  return effects(submission({ changes, evidence: runs, description }));
}

test("a test that only follows a rename is noted", () => {
  expect(renaming({})).toEqual(["note bent-expectation"]);
});

test.each([
  ["its value changes too", { assertion: "assert.equal(tally(1), 2)" }],
  ["a line is slipped in", { assertion: "assert.equal(tally(1), 1);\n  mock()" }],
  ["the old function stays", { source: `${SOURCE}export const tally = (n) => n;\n` }],
  ["a caller goes to another function", { source: RENAMED.replace("2 * tally", "2 * other") }],
  ["it moves to a function that was there", { assertion: "assert.equal(twice(1), 1)", description: "count, twice" }],
  ["the old test fails an assertion", { message: "count: expected 1, got 2" }],
  ["nothing mentions the rename", { description: "Tidy up" }],
])("it is held when %s", (_, difference) => {
  expect(renaming(difference)).toEqual(["escalate bent-expectation"]);
});
