import { describe, expect, test } from "vitest";
import { findingsOf } from "../../gate/findings.ts";
import { ownersOf } from "../../gate/owners.ts";
import { Policy } from "../../gate/schema/policy.ts";
import { submission, task } from "../support/submission.ts";

const HIT = { message: "Found", span: { path: "docs/a b.md", line: 1 }, subjects: ["docs/a b.md", "reads a, then b"] };
const rule = (fields = {}) => ({
  id: "tests/sample",
  effect: "reject",
  settle: "Mend it",
  check: () => [HIT],
  ...fields,
});
const found = (fields, ruleFields) => findingsOf(rule(ruleFields), null, submission(fields));
const effects = (...args) => found(...args).map((finding) => finding.effect);

describe("waivers", () => {
  test.each([
    "Allow: docs/a b.md",
    "allow: docs/**",
    "- Allow: `docs/`",
    "**Allow:** x, docs\r",
    'ALLOW: "reads a, then b"',
    "Allow: ./docs/*.md",
  ])("%j waives", (line) => {
    expect(found({ task: task(`Title\n${line}`) })).toMatchObject([
      { effect: "note", waivedBy: expect.stringContaining("Allow: ") },
    ]);
  });

  test.each([
    "Allow: doc",
    "Allow: !src",
    "Do not Allow: docs/**",
    "> Allow: docs/**",
    "<!--\nAllow: docs/**\n-->",
    "Allow: ",
  ])("%j does not", (line) => {
    expect(effects({ task: task(`Title\n${line}`) })).toEqual(["reject"]);
  });

  test("only a writer's own task waives", () => {
    const line = "Allow: docs/**";
    expect(effects({ task: task(`Title\n${line}`, "outsider") })).toEqual(["reject"]);
    expect(effects({ task: task(`Title\n${line}`, "agent") })).toEqual(["reject"]);
    expect(
      effects({ task: { ...task("Title"), comments: [{ author: "maintainer", body: line }] }, description: line }),
    ).toEqual(["reject"]);
  });
});

describe("the policy", () => {
  test("sets an effect, and the last matching path wins", () => {
    const setting = (value) => ({ "tests/sample": value });
    expect(effects({ policy: Policy.parse({ rules: setting("escalate") }) })).toEqual(["escalate"]);
    expect(effects({ policy: Policy.parse({ rules: setting("off") }) })).toEqual([]);
    const paths = [
      { match: "**", rules: setting("off") },
      { match: ["docs"], rules: setting("note") },
      { match: "src/**", rules: setting("off") },
    ];
    expect(found({ policy: Policy.parse({ rules: setting("escalate"), paths }) })).toMatchObject([
      { effect: "note", waivedBy: "the policy" },
    ]);
  });

  test("and the task leave a locked rule alone", () => {
    const fields = { policy: Policy.parse({ rules: { "tests/sample": "off" } }), task: task("Title\nAllow: **") };
    expect(effects(fields, { locked: true })).toEqual(["reject"]);
  });
});

test("a rule that throws is unchecked, with its real error", () => {
  const check = () => JSON.parse("{");
  expect(found({}, { check })).toMatchObject([
    { rule: "tests/unchecked", effect: "escalate", message: expect.stringContaining("JSON") },
  ]);
});

test("many notes never crowd out a blocking hit", () => {
  const check = () => [...Array(500).fill({ ...HIT, effect: "note" }), HIT];
  const findings = found({}, { check });
  expect(findings).toHaveLength(52);
  expect(findings[50].message).toContain("449 more");
  expect(findings[51].effect).toBe("reject");
});

test.each([
  ["src/a.js", ["@example/all"]],
  ["docs/a.md", ["@example/docs", "docs@example.invalid"]],
  ["docs/deep/a.md", ["@example/all"]],
  ["lib/deep/a.go", ["@example/go"]],
  ["vendor/a.go", []],
])("CODEOWNERS of %s", (path, owners) => {
  const text =
    "\ufeff* @example/all\r\n\r\n# note\r\n/docs/* @example/docs docs@example.invalid # why\r\n*.go @example/go\r\n/vendor/\r\n";
  expect(ownersOf(submission({ lookups: { files: { CODEOWNERS: text } } }), [path])).toEqual(owners);
});
