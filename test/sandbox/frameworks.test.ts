import { expect, test } from "vitest";
import { manifest, sandboxed, statuses } from "./gathering.ts";

// These install the real frameworks from the npm registry.
const PROJECTS = {
  vitest: {
    fields: { packageManager: "pnpm@10.28.0", scripts: { test: "vitest" }, devDependencies: { vitest: "2.1.9" } },
    load: (path) => `import { describe, expect, test } from "vitest";\nimport sum from "${path}";`,
    exported: "export default",
  },
  jest: {
    fields: { type: "commonjs", scripts: { test: "jest" }, devDependencies: { jest: "29.7.0" } },
    load: (path) => `const sum = require("${path}");`,
    exported: "module.exports =",
  },
};

test.each(Object.keys(PROJECTS))("%s gives per-test results on both sides", async (runner) => {
  const { fields, load, exported } = PROJECTS[runner];
  const { suite } = await sandboxed({
    "package.json": manifest(fields),
    "sum.js": `${exported} (a, b) => a - b;`,
    "test/old.test.js": `${load("../sum.js")}\ntest.skip("off", () => {});`,
    "test/broken.test.js": `${load("../absent.js")}\ntest("never", () => sum());`,
  });
  const result = await suite({
    "sum.js": `${exported} (a, b) => a + b;`,
    "test/[new] sum.test.js": `${load("../sum.js")}\ndescribe("sum", () => { test("adds", () => expect(sum(1, 2)).toBe(3)); });`,
  });
  const adds = "test/[new] sum.test.js > sum > adds";
  expect(result.head[0].trouble).toBeNull();
  expect(result).toMatchObject({ runner, canary: "reported-failing" });
  expect(result.head.map(statuses)).toEqual([
    { [adds]: "passed", "test/old.test.js > off": "skipped", "test/broken.test.js": "broken" },
    { [adds]: "passed" },
    { [adds]: "passed" },
  ]);
  expect(result.headTestsOnBase.map(statuses)).toEqual([{ [adds]: "failed" }]);
});
