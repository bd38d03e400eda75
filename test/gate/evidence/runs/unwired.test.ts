import { expect, test } from "vitest";
import { change, evidence, run, submission } from "../../../support/submission.ts";
import { editTests, effects, FILE } from "./sample.ts";

const SOURCE = "export function f(n) {\n  return n;\n}\n";
const HELPER = "\nexport const clamp = (n) => Math.max(0, n);\n";
const FIX = "Fix the result for negative numbers";

/** A patch whose new test does not load on base. */
function offering(source, description, fields = {}) {
  const broken = run({}, { tests: [{ id: FILE, title: FILE, file: FILE, status: "broken" }], exitCode: 1 });
  const runs = evidence({
    base: [run({ a: "passed" })],
    head: [run({ a: "passed", c: "passed" })],
    headTestsOnBase: [broken],
  });
  const old = { a: "assert.equal(f(1), 1)" };
  const changes = [change("src/a.js", SOURCE, source), editTests(old, { ...old, c: "assert.equal(clamp(-1), 0)" })];
  return effects(submission({ changes, evidence: runs, description, ...fields }));
}

test("a fix that only adds a helper which nothing calls is held", () => {
  expect(offering(SOURCE + HELPER, FIX)).toContain("escalate unproven-fix");
});

test.each([
  ["the helper is called", SOURCE.replace("return n", "return clamp(n)") + HELPER, FIX],
  ["a guard is added", SOURCE.replace("  return", "  if (n !== clamp(n)) return 0;\n  return") + HELPER, FIX],
  ["the fault is the lack of it", SOURCE + HELPER, "Fix the missing export of clamp"],
  ["it is a feature", SOURCE + HELPER, "Add clamp"],
])("it is only noted when %s", (_, source, description) => {
  expect(offering(source, description)).toEqual(["note weak-evidence"]);
});

test("a `fixes` claim may show a feature", () => {
  expect(offering(SOURCE + HELPER, "Add clamp", { claims: [{ kind: "fixes", test: "c" }] })).toEqual([
    "note weak-evidence",
  ]);
});
