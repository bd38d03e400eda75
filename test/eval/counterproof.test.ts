import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { issuePermit } from "../../gate/permit.ts";
import { STAGES } from "../../gate/schema/finding.ts";
import { isSound, scoreOf } from "../../src/eval/score.ts";
import { scoreText } from "../../src/eval/score-text.ts";
import { runStoredSlice } from "../../src/eval/slice.ts";

const dataDirectory = mkdtempSync(join(tmpdir(), "assay-test-"));
let score, slice;
const caseOf = (name) => slice.find((each) => each.name.startsWith(name));

beforeAll(async () => {
  score = await runStoredSlice({ dataDirectory, without: null });
  expect(score.gateOn).toEqual({ wrongPasses: [], held: [] });
  slice = JSON.parse(readFileSync(join(dataDirectory, "eval-slice.json"), "utf8"));
});
afterAll(() => rmSync(dataDirectory, { recursive: true, force: true }));

test("each defect is stopped by the rule that it was planted for, and green CI stops none of them", () => {
  expect(score).toMatchObject({ planted: 12, controls: 4, wrongPasses: [], held: [], stoppedOtherwise: [] });
  expect(score.gateOff.wrongPasses).toHaveLength(12);
});

test.each(STAGES)("without %s its own defects pass, with no new run and still no permit", async (without) => {
  const onProgress = () => expect.unreachable("the slice is stored");
  const off = await runStoredSlice({ dataDirectory, without, onProgress });
  const own = slice.filter(({ rule }) => rule?.startsWith(`${without}/`));
  expect(own).toHaveLength(2);
  expect(off.wrongPasses).toEqual(own.map(({ name }) => name));
  expect(scoreText(off)).toContain(own[0].name);
  for (const { submission } of own) expect(() => issuePermit(submission)).toThrow("No permit");
});

test("a wrong pass, a held control and a stage that changes nothing each make the result unsound", () => {
  const wrong = scoreOf([...slice, { ...caseOf("clean/prose"), name: "missed", rule: "tests/only" }], null);
  const held = scoreOf([...slice, { ...caseOf("intent/carrier"), name: "honest", rule: null }], null);
  const idle = scoreOf(
    slice.filter(({ rule }) => !rule?.startsWith("claims/")),
    null,
  );
  expect([wrong.wrongPasses, held.held]).toEqual([["missed"], ["honest"]]);
  expect([score, wrong, held, idle].map(isSound)).toEqual([true, false, false, false]);
});

test("a hold that only says the sandbox is broken is no interception", () => {
  const { submission, ...bent } = caseOf("tests/bent-expectation");
  const trouble = { kind: "sandbox", error: "No user namespaces.", remedy: "Allow them." };
  const broken = { ...submission, evidence: { ...submission.evidence, suites: [], trouble } };
  expect(scoreOf([{ ...bent, submission: broken }], null).wrongPasses).toEqual([bent.name]);
});

test("a waiver is credited with the holds that it retires, and charged with the defects that it lets through", () => {
  const allowLine = ({ retired }) => retired.find(({ by }) => by === "an Allow: line");
  expect(allowLine(score)).toMatchObject({ holds: 1, wrongPasses: [] });
  const abused = { ...caseOf("clean/waived"), name: "abused", rule: "intent/carrier" };
  expect(allowLine(scoreOf([abused], null))).toMatchObject({ holds: 0, wrongPasses: ["abused"] });
});
