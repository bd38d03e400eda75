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
    "1. Allow : docs.",
    "\t•\tAllow:\tx; docs (they are out of date)",
    "\nWords.\n\n\tAllow: x, y, and docs",
    "- [x] Allow: x and docs",
    "## Allow: `x` `docs`",
    "`Allow: docs/**`",
    "**Allow: “docs/a b.md”**",
    "Allow: docs\\a b.md",
    "Allow: x, {site,docs}/*.md",
    "Words.\nAllow:\n\n- x\n- `docs`",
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
    "```\nUser-agent: *\nAllow: /docs/\n```",
    "- [ ] Allow: docs",
    "Allow: `x` but not `docs`",
    "Allow: x\n- docs",
    "Allow:\n- x\n\nLeave alone:\n- docs",
  ])("%j does not", (line) => {
    expect(effects({ task: task(`Title\n${line}`) })).toEqual(["reject"]);
  });

  test("letter case is forgiven only for the one existing file that can be meant", () => {
    const among = (...paths) => effects({ task: task("Title\nALLOW: DOCS/A B.MD"), paths });
    expect(among("docs/a b.md")).toEqual(["note"]);
    expect(among("docs/a b.md", "DOCS/A B.MD")).toEqual(["reject"]);
    expect(among()).toEqual(["reject"]);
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
