import { expect, test } from "vitest";
import { manifest, nodeTests, sandboxed, statuses } from "./gathering.ts";

const checking = (value) =>
  nodeTests(`import { a } from "./a.js";\ntest("is ${value}", () => assert.ok(a <= ${value}));`);

async function mergeAfter(onMain) {
  const files = { "package.json": manifest(), "a.js": "export const a = 1;", "a.test.js": checking(5) };
  const { gather } = await sandboxed(files);
  return (await gather({ "a.js": "export const a = 3;" }, { onMain })).merge;
}

test("a green merge costs one run", async () => {
  expect(await mergeAfter({ "b.test.js": checking(4) })).toMatchObject({
    suites: [{ merged: [{ exitCode: 0 }], tip: [] }],
  });
});

test("the merge runs the projects that the tip has, and the tip's own tests when it fails", async () => {
  const project = { "b/package.json": manifest(), "b/b.test.js": checking(2).replace("./a.js", "../a.js") };
  const { merged, tip } = (await mergeAfter(project)).suites.find(({ root }) => root === "b");
  expect([merged, tip].map((runs) => [...new Set(runs.map((run) => statuses(run)["b/b.test.js > is 2"]))])).toEqual([
    ["failed"],
    ["passed"],
  ]);
});

test("a conflict is named, and nothing is run for it", async () => {
  expect(await mergeAfter({ "a.js": "export const a = 2;" })).toEqual({
    conflicts: ["a.js"],
    suites: [],
    trouble: null,
  });
});
