import { expect, test } from "vitest";
import { decide } from "../../../gate/decide.ts";
import { lostInMerge } from "../../../gate/evidence/runs/lost-in-merge.ts";
import { redMerge } from "../../../gate/evidence/runs/merge.ts";
import { BASE, change, evidence, run, submission } from "../../support/submission.ts";

const runsOf = (letters) =>
  [...letters].map((letter) =>
    run({ other: "passed", ...(letter !== "-" && { t: letter === "p" ? "passed" : "failed" }) }),
  );

function given({ tip = "", merged = "p", base = "p", head = "p", suite = {}, merge = {}, ...fields }) {
  return submission({
    changes: [change("a.js", "export const a = 1;\n", "export const a = 2;\n")],
    target: { ...BASE, name: "main", behind: 1 },
    evidence: evidence(
      { base: runsOf(base), head: runsOf(head), merge: runsOf(merged), tip: runsOf(tip), ...suite },
      { merge: { conflicts: [], trouble: null, ...merge } },
    ),
    ...fields,
  });
}

test.each([
  ["passes on the tip", { tip: "pppp", merged: "ffff" }, ["reject"]],
  ["is the patch's own", { tip: "-", merged: "fff", base: "-" }, ["reject"]],
  ["the tip has mended", { tip: "pppp", merged: "ffff", base: "f", head: "f" }, ["reject"]],
  ["has become unsteady", { tip: "pppppppp", merged: "fpfp" }, ["escalate"]],
  ["was only a flake on the tip", { tip: "fppppppp", merged: "ffffffff" }, ["escalate"]],
  ["the worker could not see", { tip: "pp", merged: "ff", author: { kind: "worker" } }, ["escalate"]],
  ["fails on the tip alone", { tip: "ff", merged: "f" }, []],
  ["is as flaky on the tip", { tip: "pfpf", merged: "fpfp" }, []],
  ["is a regression without the merge", { tip: "pp", merged: "ff", head: "ff" }, []],
])("a failure in the merge of a test that %s", (_, runs, effects) => {
  expect([...redMerge.check(given(runs))].map(({ effect = redMerge.effect }) => effect)).toEqual(effects);
});

test.each([
  ["PASS", "tests/merge-conflict", { merge: { conflicts: ["a.js"] } }],
  ["ESCALATE", "tests/unchecked", { merge: { trouble: { kind: "install", error: "It failed.", remedy: "Mend it." } } }],
  ["ESCALATE", "tests/unchecked", { suite: { missing: [{ path: "data", error: "Not there.", remedy: "Fetch it." }] } }],
])("%s with %s: %j", (verdict, rule, fields) => {
  expect(decide(given(fields))).toMatchObject({ verdict, findings: [{ rule }] });
});

test("a suite that only the target branch has owes no other run, and stands in for none", () => {
  const input = given({});
  const [tipOnly] = evidence({ root: "b", canary: "not-planted", merge: runsOf("p") }).suites;
  const verdictWith = (suites) => decide({ ...input, evidence: { ...input.evidence, suites } }).verdict;
  expect(verdictWith([...input.evidence.suites, tipOnly])).toBe("PASS");
  expect(verdictWith([tipOnly])).toBe("ESCALATE");
});

const OLD = { old: "passed" };
test.each([
  ["is never collected", {}, {}, true],
  ["is skipped", { t: "skipped" }, {}, true],
  ["is left out beside the patch's own new test", { mine: "passed" }, { head: { mine: "passed" } }, true],
  ["was skipped on base, and is again", { t: "skipped" }, { base: { t: "skipped" } }, true],
  ["runs", { t: "passed" }, {}, false],
  ["fails, which is a red merge", { t: "failed" }, {}, false],
  ["has a random title", { xq: "passed" }, {}, false],
  ["the base ran too, which other rules judge", {}, { base: { t: "passed" } }, false],
])("a test of the tip that in the merge %s", (_, merged, { base, head }, isLost) => {
  const sides = { base, head, merge: merged, tip: { t: "passed" } };
  const suite = Object.fromEntries(Object.entries(sides).map(([side, tests]) => [side, [run({ ...OLD, ...tests })]]));
  expect([...lostInMerge.check(given({ suite }))]).toHaveLength(Number(isLost));
});
