import { expect, test } from "vitest";
import { decide, Suite } from "../../gate/index.ts";
import { change, evidence, run, submission } from "../support/submission.ts";

const ABOUT = { root: ".", runner: "node:test", canary: "reported-failing", trouble: null };
const [base] = evidence({ base: [run({ a: "passed" })] }).suites[0].runs.map(({ purpose, ...rest }) => rest);
const LISTS = {
  base: [base],
  head: [run({ a: "failed" }), run({ a: "failed" }, { files: ["test/a.test.js"] })],
  baseTestsOnHead: [run({ b: "failed" })],
  headTestsOnBase: [run({ c: "skipped" })],
  without: [{ path: "a.js", run: run({ d: "broken" }) }],
};
const RELEASED = { ...ABOUT, ...LISTS };

test("a released suite keeps every run, in order, and parsing it again changes nothing", () => {
  const suite = Suite.parse(RELEASED);
  expect(suite).toEqual(evidence(LISTS).suites[0]);
  expect(Suite.parse(suite)).toEqual(suite);
});

test("the library decides a submission of the released shape", () => {
  const changes = [change("a.js", "export const a = 1;\n", "export const a = 2;\n")];
  const decision = decide(submission({ changes, evidence: evidence({}, { suites: [RELEASED] }) }));
  expect(decision).toMatchObject({ verdict: "REJECT", tests: { regressed: ["a"] } });
});

test.each([
  ["a malformed run", { ...RELEASED, head: [{ tree: 1 }] }],
  ["a missing list", { ...RELEASED, head: undefined }],
])("a released suite with %s is refused", (_, suite) => {
  expect(Suite.safeParse(suite).success).toBe(false);
});
