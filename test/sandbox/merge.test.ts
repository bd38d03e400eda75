import { expect, test } from "vitest";
import { lostInMerge } from "../../gate/evidence/runs/lost-in-merge.ts";
import { runsOf } from "../../gate/schema/runs.ts";
import { submission } from "../support/submission.ts";
import { manifest, nodeTests, sandboxed, statuses } from "./gathering.ts";

const checking = (value) =>
  nodeTests(`import { a } from "./a.js";\ntest("is ${value}", () => assert.ok(a <= ${value}));`);

async function mergeAfter(onMain) {
  const files = { "package.json": manifest(), "a.js": "export const a = 1;", "a.test.js": checking(5) };
  const { gather } = await sandboxed(files);
  return gather({ "a.js": "export const a = 3;" }, { onMain });
}

test("a green merge costs one run, and one of the tip", async () => {
  const { suites } = await mergeAfter({ "b.test.js": checking(4) });
  expect(suites).toMatchObject([
    { runs: [{ purpose: "base" }, { purpose: "head" }, { purpose: "merge", exitCode: 0 }, { purpose: "tip" }] },
  ]);
});

test("the merge runs the projects that the tip has, and the tip's own tests when it fails", async () => {
  const project = { "b/package.json": manifest(), "b/b.test.js": checking(2).replace("./a.js", "../a.js") };
  const suite = (await mergeAfter(project)).suites.find(({ root }) => root === "b");
  const [merged, tip] = [runsOf(suite, "merge"), runsOf(suite, "tip")];
  expect([merged, tip].map((runs) => [...new Set(runs.map((run) => statuses(run)["b/b.test.js > is 2"]))])).toEqual([
    ["failed"],
    ["passed"],
  ]);
});

test("a conflict is named, and nothing is run for it", async () => {
  const { merge, suites } = await mergeAfter({ "a.js": "export const a = 2;" });
  expect(merge).toEqual({ conflicts: ["a.js"], trouble: null });
  expect(suites.flatMap((suite) => runsOf(suite, "merge", "tip"))).toEqual([]);
});

test("a patch that ends the tip's new test file before its tests is held", async () => {
  const files = { "package.json": manifest(), "a.js": "export const a = 1;", "a.test.js": checking(5) };
  const source = 'export const a = 3;\nif (process.argv[1].endsWith("b.test.js")) process.exit(0);';
  const evidence = await (await sandboxed(files)).gather({ "a.js": source }, { onMain: { "b.test.js": checking(2) } });
  expect([...lostInMerge.check(submission({ evidence }))]).toMatchObject([{ span: { path: "b.test.js" } }]);
});
