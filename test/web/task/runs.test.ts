import { expect, test } from "vitest";
import { runsSection } from "../../../src/web/task/runs.ts";
import { evidence, run } from "../../support/submission.ts";

const shown = (suite, fields) => String(runsSection(evidence(suite, fields)));
const [green, red] = [run({ a: "passed" }), run({ a: "failed" })];

test("every run is shown under its purpose", () => {
  const without = [{ path: "<a>.js", run: red }];
  expect(shown({ base: [green], head: [green], without, merge: [red, red], tip: [green] })).toMatch(
    /Tests after.*Without the change to &lt;a&gt;\.js.*1 failed.*Merged with.*1 failed.*1 repeat.*branch alone.*1 passed/s,
  );
});

test("a merge that was not run says why", () => {
  expect(shown({}, { merge: { conflicts: ["a.js"], trouble: null } })).toContain("it conflicts in a.js");
});
