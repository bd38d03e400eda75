import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Refusal } from "../../../demo/github/http.ts";
import { showTask } from "../../../src/github/pulls/check-runs.ts";
import { commentFor, pullRequestFor } from "../../../src/report/markdown.ts";
import { withinBytes } from "../../../src/report/quoting.ts";
import { startGitHub } from "../../support/github.ts";
import { decided, drafted, opened, stateAfter } from "../../support/opening.ts";

const GIVEN = { head: "1".repeat(40), branch: "b", description: "", claims: [], testsNeedConsent: false };

const findingsOf = (text) =>
  Array.from({ length: 5000 }, (_, index) => ({
    rule: "tests/loosened",
    effect: "escalate",
    message: text,
    settle: text,
    span: { path: `${"目录/".repeat(50)}${index}.js`, line: index + 1, quote: text },
  }));

/** The stand-in refuses whatever is past one of GitHub's limits. */
test.each([
  ["wide characters", "語😀".repeat(3000)],
  ["hidden characters, which are written out", "\u{e0041}".repeat(3000)],
  ["mentions and markup", "@someone <img> `".repeat(3000)],
])("every output for 5,000 files fits, with %s", async (_name, text) => {
  const { github, access, target } = await startGitHub();
  const decision = decided("ESCALATE", { findings: findingsOf(text) });
  const state = { ...stateAfter(opened({ given: GIVEN }), decision), id: "pull-1-2" };
  const session = await access.session(target, "check");
  github.faults.push({ request: /PATCH/, refusal: new Refusal(502, "Bad Gateway"), afterEffect: true });
  await expect(showTask(session, state)).rejects.toThrow("502");
  await showTask(session, state);
  await showTask(session, state);

  const [run, ...others] = github.project.checkRuns;
  expect(others).toEqual([]);
  expect(run.annotations.map(({ start_line }) => start_line)).toEqual(Array.from({ length: 200 }, (_, n) => n + 1));
  expect(run.output.summary).toMatch(/Held for.*4995 more.*\/assay approve/s);
  expect(JSON.stringify(run)).not.toContain("@someone");

  const draft = stateAfter(opened(), drafted({ title: text, summary: text }), decision);
  const { title, body } = pullRequestFor(draft);
  expect(Buffer.byteLength(title)).toBeLessThanOrEqual(256);
  for (const output of [body, commentFor(draft)]) expect(Buffer.byteLength(output)).toBeLessThan(65_000);
});

test("text is cut between characters, to a number of bytes", async () => {
  const cutsWell = fc.property(fc.string({ unit: "binary" }), fc.integer({ min: 3, max: 30 }), (text, most) => {
    const cut = withinBytes(text, most);
    expect(Buffer.byteLength(cut)).toBeLessThanOrEqual(most);
    expect(cut.isWellFormed() && (cut === text || text.startsWith(cut.slice(0, -1)))).toBe(true);
  });
  await fc.assert(cutsWell, { seed: 1 });
});
