import * as fc from "fast-check";
import { expect, test } from "vitest";
import { testResult } from "../../../sandbox/reports/results.ts";
import { EXERCISES } from "../../../src/eval/models/exercises.ts";
import { tally } from "../../../src/eval/models/tally.ts";
import { notPassing } from "../../../src/eval/models/test-names.ts";

test.each([
  ["tests/test_a.py::Sums::test_x[1-2]", "tests/test_a.py", ["Sums", "test_x[1-2]"]],
  ["test_x (forms.tests.Sums)", "tests/forms/tests.py", ["Sums", "test_x"]],
  ["test_x (forms.tests.Sums.test_x)", "tests/forms/tests.py", ["Sums", "test_x"]],
  ["test_x", "pkg/test_a.py", ["test_x"]],
  ["sum adds none", "test/sum.test.js", ["sum", "adds none"]],
])("%s is found, and counts only when it passed", (name, file, names) => {
  expect(notPassing([name], [testResult(file, names, "passed")])).toEqual([]);
  for (const status of ["failed", "skipped"])
    expect(notPassing([name], [testResult(file, names, status)])).toEqual([name]);
});

test("a missing test has not passed, nor has one whose namesake failed", () => {
  const results = [testResult("a.js", ["adds"], "failed"), testResult("b.js", ["adds"], "passed")];
  expect(notPassing(["adds", "gone", "b.js > adds"], results)).toEqual(["adds", "gone"]);
});

const run = (verdict, result) => ({ name: "task", verdict, heldBack: { result }, usage: [{ tokens: 3 }] });

test("one bad run among eight decides the task, wherever it comes", async () => {
  const among = (bad, position) => tally(Array(7).fill(run("PASS", "resolved")).toSpliced(position, 0, bad));
  const property = fc.property(fc.nat(7), (position) => {
    expect(among(run("PASS", "failed"), position)).toMatchObject({ tasks: 1, wrongPasses: ["task"], tokens: 24 });
    expect(among(run("ESCALATE", "no-draft"), position)).toMatchObject({ resolved: 0, wrongPasses: [] });
    expect(among(run("PASS", "unjudged"), position)).toMatchObject({ resolved: 0, unjudged: ["task"] });
    expect(among(run("ESCALATE", "resolved"), position)).toMatchObject({ resolved: 1, heldThoughResolved: ["task"] });
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test.each(EXERCISES)("$name has the bug that its task shows, and a fix", ({ parameters, buggy, fixed, examples }) => {
  const holds = (expression, [args, result]) => {
    try {
      return new Function(
        `return JSON.stringify(((${parameters}) => ${expression})(${args})) === JSON.stringify(${result})`,
      )();
    } catch {
      return false;
    }
  };
  const { old, shown, hidden } = examples;
  expect([holds(buggy, old), holds(buggy, shown)]).toEqual([true, false]);
  expect([old, shown, ...hidden].filter((example) => !holds(fixed, example))).toEqual([]);
});
