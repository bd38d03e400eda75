import { expect, test } from "vitest";
import { freezeRequirements, shownRequirements } from "../../../gate/kernel/requirements.ts";
import { change, task } from "../../support/submission.ts";
import { draft, FIXES } from "./drafts.ts";

const frozen = (text) => freezeRequirements(task(text)).map((each) => each.text);
const shown = (text, fields) => shownRequirements(draft(text, fields)).map((each) => each.shown);

test.each([
  ["T\r\n\r\n- [ ] One\r\n  more\r\n- [x] Done\r\n* [ ] Two\n- [ ] Two", ["One\n  more", "Two"]],
  ["T\n\n## Steps\n1. Run\n\n## Acceptance criteria\n1. One\n2. Two\n\nThanks.", ["One", "Two"]],
  ["T\n\nDone when:\n- One", ["One"]],
  [
    "T\n\n- [ ] I am willing to help\n- [ ] Yes, I searched\n- [ ] Yes I did\n- [ ] Items, as I said",
    ["Items, as I said"],
  ],
  ["T\n\n- [ ] One\n\n## Out of scope\n- [ ] Two\n\n## Nongoal\n- [ ] Three", ["One"]],
])("freezes the list of %j", (text, items) => expect(frozen(text)).toEqual(items));

test.each(["T\n\nSteps:\n- Run", "T\n\n```\n- [ ] One\n```", "T\n\n## System requirements\n- Linux"])(
  "%j is one requirement",
  (text) => expect(freezeRequirements(task(text))).toEqual([{ id: "R1", text }]),
);

test.each([
  ["Refuse zero", [false, false, true]],
  [" zero\n", [false, false, true]],
  ["- [ ] Refuse zero", [false, false, true]],
  ["Round up", [true, false, false]],
  ["Round", [false, false, false]],
  ["Round up halves\n- [ ] Refuse zero", [false, false, false]],
  [undefined, [false, false, false]],
])("a claim that quotes %j shows %j", (requirement, expected) => {
  const list = "T\n\n- [ ] Round up\n- [ ] Round up halves\n- [ ] Refuse zero\n\nThanks.";
  expect(shown(list, { claims: [{ ...FIXES, requirement }] })).toEqual(expected);
});

test("a claim shows the only requirement, whichever part of the task it quotes", () => {
  expect(
    shown("Sizes come out too small\n\n- [ ] Round up", {
      claims: [{ ...FIXES, requirement: "Sizes come out too small" }],
    }),
  ).toEqual([true]);
});

test.each(["return null", "throw", "raise", "fail", "hang", "keep the bug", "round wrong"])(
  "a rename that also says %j needs a test",
  (behaviour) => {
    const claims = [{ kind: "adds", path: "src/a.js", quote: "fresh();" }];
    expect(shown("Rename old\n\nOn zero, log.", { claims })).toEqual([true]);
    expect(shown(`Rename old\n\nOn zero, ${behaviour}.`, { claims })).toEqual([false]);
  },
);

test("only a verified, typed claim shows a requirement", () => {
  expect(shown("Round up")).toEqual([true]);
  expect(shown("Round up", { evidence: null })).toEqual([false]);
  expect(shown("Rename old", { claims: [], description: "Adds `fresh`." })).toEqual([false]);
});

test.each([
  ["Document that size returns null", "adds", "README.md", true],
  ["Explain how sizes are rounded", "adds", "README.md", true],
  ["README omits rounding\n\nIt should say that size returns whole numbers.", "adds", "README.md", true],
  ["Add usage to README.md\n\nShow that size rounds and throws on null.", "adds", "README.md", true],
  ["Add examples and notes to the README", "adds", "README.md", true],
  ["Add a --whole flag and document it", "adds", "README.md", false],
  ["The login page is blank", "adds", "README.md", false],
  ["size ignores the documented limit", "adds", "README.md", false],
  ["Fix the README", "removes", "README.md", true],
  ["List the units in units.md", "adds", "units.md", true],
  ["List the units in the README", "adds", "src/a.js", false],
  ["List the units in the README", "cites", "README.md", false],
  ["Fix the comment on size", "adds", "src/a.js", true],
  ["Drop a stale comment", "removes", "src/a.js", true],
  ["Rename old to fresh", "adds", "src/a.js", true],
  ["Please tidy size\n\nIt should stay the same.", "removes", "src/a.js", true],
  ["Rename old to fresh", "adds", "README.md", false],
  ["Remove old", "removes", "src/a.js", true],
  ["Remove old", "adds", "src/a.js", false],
  ["Remove the crash on zero", "removes", "src/a.js", false],
  ["Add a few tests for size", "adds", "test/a.test.js", true],
  ["Add a test for size", "adds", "src/a.js", false],
  ["Bump ms to 2.1.3", "adds", "package.json", true],
  ["Bump ms to 2.1.3", "adds", "src/a.js", false],
  ["Support weeks and document it", "adds", "README.md", false],
  ["Document weeks. They should parse.", "adds", "README.md", false],
  ["Weeks\n\nPut them in the README too.", "adds", "README.md", false],
  ["Let users rename a list", "adds", "src/a.js", false],
  ["Let users remove a list", "removes", "src/a.js", false],
  ["Let users add tests", "adds", "test/a.test.js", false],
  ["Update the doc on size", "adds", "README.md", true],
  ["Fix a typo\n\nIt should say that sizes are whole.", "adds", "README.md", true],
  ["Fix the README.  Say that size returns null.", "adds", "README.md", true],
  ["Self-document the flags", "adds", "README.md", false],
  ["Fix a typo", "removes", "src/a.js", true],
  ["Fix the docstring of size", "adds", "src/a.js", true],
  ["List the units in the manual, briefly", "adds", "README.md", true],
  ["Speed up the manual retry", "adds", "README.md", false],
  ["Make errors explain themselves", "adds", "README.md", false],
  ["Fix the README\n\nsize has to show why it fails", "adds", "README.md", false],
  ["Add a flag and update the README", "adds", "README.md", false],
  ["Add a comment and update the README", "adds", "src/a.js", true],
  ["Cleanup size", "adds", "src/a.js", true],
  ["Add a test for size", "adds", "test/a.test.js", true],
  ["Let users pin 1.2", "adds", "package.json", false],
])("%j by %s in %s: %s", (text, kind, path, expected) => {
  const claims = [{ kind, path, quote: kind === "adds" ? "fresh" : "old" }];
  expect(shown(text, { claims, changes: [change(path, "// old\n", "// fresh\n")] })).toEqual([expected]);
});
