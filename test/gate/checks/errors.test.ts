import { expect, test } from "vitest";
import { rules } from "../../../gate/checks/rules.ts";
import { findingsOf } from "../../../gate/findings.ts";
import { parsePolicy } from "../../../gate/parse-policy.ts";
import { placeOf } from "../../../gate/patch/places.ts";
import { change, evidence, submission, task } from "../../support/submission.ts";

const OWN = /^checks\/(new-error|syntax|unresolved|not-run|unchecked)$/;
const error = (path, line, message = "Not a number.", more = {}) => ({
  path,
  line,
  message,
  code: "E1",
  kind: "type",
  ...more,
});
const ran = (diagnostics = [], more = {}) => ({
  exitCode: diagnostics.some(({ isWarning }) => !isWarning) ? 1 : 0,
  diagnostics,
  trouble: null,
  milliseconds: 1,
  cached: false,
  ...more,
});
const broken = ran([], { exitCode: null, trouble: { error: "Not installed.", remedy: "Install it." } });
const check = (base, head, more = {}) => ({
  name: "types",
  root: ".",
  kind: "types",
  origin: "ci",
  command: "types",
  base: Array.isArray(base) ? ran(base) : base,
  head: Array.isArray(head) ? ran(head) : head,
  ...more,
});
const lines = (...all) => `${all.join("\n")}\n`;
const ADDS = [change("a.ts", lines("one()", "two()"), lines("zero()", "one()", "two()"))];

function findings(checks, changes = ADDS, fields = {}) {
  const given = submission({ changes, evidence: evidence({}, { checks }), ...fields });
  return rules.filter(({ id }) => OWN.test(id)).flatMap((rule) => findingsOf(rule, given, given));
}
const said = (...args) =>
  findings(...args).map(
    ({ rule, effect, span }) => `${effect} ${rule.slice(7)}${span ? ` ${span.path}:${span.line}` : ""}`,
  );

test.each([
  ["ci", {}, "reject new-error"],
  ["policy", { kind: "style" }, "reject new-error"],
  ["ci", { isWarning: true }, "note new-error"],
  ["project", {}, "escalate new-error"],
  ["project", { kind: "style" }, "note new-error"],
  ["project", { kind: "syntax" }, "escalate syntax"],
  ["assay", { kind: "syntax" }, "reject syntax"],
  ["assay", { kind: "unresolved" }, "escalate unresolved"],
])("a new error of a check from %s, %o, is: %s", (origin, more, wanted) => {
  expect(said([check([], [error("a.ts", 1, "Bad.", more)], { origin })])).toEqual([`${wanted} a.ts:1`]);
});

test("a check that was red already cannot reject, and the second equal error is the one on the new line", () => {
  expect(said([check([error("a.ts", 1)], [error("a.ts", 1), error("a.ts", 2)])])).toEqual([
    "escalate new-error a.ts:1",
  ]);
});

const BODY = lines("head()", "pay(total, rate)", "middle()", "tail()");
test.each([
  ["its line has shifted", ADDS, error("a.ts", 2), error("a.ts", 3)],
  ["its file is renamed", [change("b.ts", BODY, BODY, { from: "a.ts" })], error("a.ts", 2), error("b.ts", 2)],
  [
    "its code is in another file",
    [change("a.ts", BODY, lines("head()")), change("b.ts", null, lines("  pay(total, rate)"))],
    error("a.ts", 2, "No 'a.Rate'."),
    error("b.ts", 1, "No 'b.Rate'."),
  ],
  [
    "its message holds a line",
    ADDS,
    error("c.ts", 5, "Also on line 1", { code: undefined }),
    error("c.ts", 5, "Also on line 2", { code: undefined }),
  ],
  ["a type has a new name", ADDS, error("c.ts", 5, "Not an Order."), error("c.ts", 5, "Not a Sale.")],
  [
    "its line is edited",
    [change("a.ts", BODY, BODY.replace("total", "sum"))],
    error("a.ts", 2, "No 'total'."),
    error("a.ts", 2, "No 'sum'."),
  ],
])("an old error is not blamed when %s", (_, changes, before, after) => {
  expect(said([check([before], [after])], changes)).toEqual([]);
});

test("mending one error does not pay for an equal one in other code", () => {
  const changes = [change("a.ts", BODY, lines("head()", "middle()", "tail()", "ship(box)"))];
  expect(said([check([error("a.ts", 2)], [error("a.ts", 4)])], changes)).toEqual(["escalate new-error a.ts:4"]);
});

test("a caller that the patch breaks is blamed on it", () => {
  expect(said([check([error("d.ts", 1)], [error("d.ts", 1), error("c.ts", 9)])])).toEqual([
    "escalate new-error c.ts:9",
  ]);
});

test.each([
  ["stopped at a syntax error", [error("d.ts", 1, "Stray brace.", { kind: "syntax", code: "E0" })]],
  ["failed and named nothing", ran([], { exitCode: 2 })],
  ["could not run", broken],
])("where the base %s, only the patch's own lines count", (_, base) => {
  expect(said([check(base, [error("a.ts", 1), error("a.ts", 2), error("c.ts", 9)])])).toEqual([
    "escalate new-error a.ts:1",
  ]);
});

test("a package that the base cannot import is not the patch's fault, unless only tests used it", () => {
  const missing = (path, line) => error(path, line, "Cannot find module 'gpu'.", { kind: "unresolved" });
  const after = (old) => said([check([missing(old, 1)], [missing(old, 1), missing("a.ts", 1)], { origin: "assay" })]);
  expect([after("c.ts"), after("test/c.test.ts")]).toEqual([[], ["escalate unresolved a.ts:1"]]);
});

test("a sample, or a file that never parsed, need not parse", () => {
  const bad = (path, line, message) => error(path, line, message, { kind: "syntax", code: undefined });
  const checks = [
    check(
      [bad("a.ts", 2, "Stray colon.")],
      [bad("a.ts", 1, "Stray word."), bad("test/fixtures/b.ts", 1, "Stray brace.")],
      { origin: "assay" },
    ),
  ];
  expect(said(checks, [...ADDS, change("test/fixtures/b.ts", null, "}\n")])).toEqual([
    "note syntax test/fixtures/b.ts:1",
  ]);
});

test("a check that turns red counts, with no diagnostics or only warnings", () => {
  const [silent] = findings([check([], ran([], { exitCode: 3, output: "No entry point" }))]);
  expect(silent).toMatchObject({ effect: "reject", message: expect.stringContaining("No entry point") });
  const warned = ran([error("a.ts", 1, "Unused.", { isWarning: true })], { exitCode: 1 });
  expect(said([check([], warned)])).toEqual(["reject new-error a.ts:1"]);
});

test("an error that new settings hide escalates, and an old one that they hide does not", () => {
  const withBaseSettings = { ...ran([error("a.ts", 1), error("c.ts", 4)]), paths: ["settings.json"] };
  const checks = [check([error("c.ts", 4)], [], { withBaseSettings })];
  expect(said(checks)).toEqual(["escalate new-error a.ts:1"]);
  expect(said(checks, ADDS, { task: task("Loosen it\nAllow: settings.json") })).toEqual(["note new-error a.ts:1"]);
});

test("one fault is one finding, which the policy cannot lose by lowering the other tool's rule", () => {
  const lost = [error("a.ts", 1, "No such name.", { kind: "unresolved" })];
  const checks = [check([], lost, { origin: "assay", name: "names" }), check([], lost)];
  expect(said(checks)).toEqual(["reject new-error a.ts:1"]);
  expect(said(checks, ADDS, { policy: parsePolicy("rules: { checks/new-error: off }") })).toEqual([
    "escalate unresolved a.ts:1",
  ]);
});

test.each([
  ["on neither side", check(broken, broken), "note not-run"],
  ["with nothing to show on the base", check(undefined, broken, { origin: "assay" }), "note not-run"],
  ["but fails blindly on both sides", check(ran([], { exitCode: 1 }), ran([], { exitCode: 1 })), "note not-run"],
  ["only on the base", check([], broken), "escalate unchecked"],
  ["nowhere, though the policy names it", check(broken, broken, { origin: "policy" }), "escalate unchecked"],
])("a check that runs %s", (_, one, wanted) => {
  expect(said([one])).toEqual([wanted]);
});

test("the policy keeps the letter case of a check's command, and refuses an empty one", () => {
  expect(parsePolicy("Checks:\n  Lint: make LINT=1\n  TSC: Off").checks).toEqual({ lint: "make LINT=1", tsc: "off" });
  expect(parsePolicy("paths: [{ match: a, checks: OFF }]").paths[0].checks).toBe("off");
  expect(() => parsePolicy("checks:\n  lint: ''")).toThrow("line 2: checks.lint");
});

test("every line that a patch keeps is found at its place at head", () => {
  let seed = 7;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  for (let round = 0; round < 100; round++) {
    const before = Array.from({ length: 12 }, (_, at) => `old ${at}`);
    const after = before.flatMap((line, at) => [
      ...(random() < 0.3 ? [`new ${at}`] : []),
      ...(random() < 0.3 ? [] : [line]),
    ]);
    const given = submission({ changes: [change("a", lines(...before), lines(...after))] });
    const found = before.map((_, at) => placeOf(given, "base", "a", at + 1).keptAt ?? 0);
    expect(found).toEqual(before.map((line) => after.indexOf(line) + 1));
    expect(after.map((_, at) => !!placeOf(given, "head", "a", at + 1).hunk)).toEqual(
      after.map((line) => line.startsWith("new")),
    );
  }
});
