import { expect, test } from "vitest";
import { offeredAsFix } from "../../../gate/facts/purpose.ts";
import { submission, task } from "../../support/submission.ts";

const asEachChannel = (text) =>
  [{ task: task(text) }, { description: text }, { commits: [{ commit: "c", message: text }] }].map(
    (fields) => offeredAsFix(submission(fields)) !== undefined,
  );

test.each([
  "Fix the blank last page",
  "fix(parse): keep the whole part",
  "Fixes the count, with a regression test.",
  "Fix parser and add tests",
  "Fix the count of tests",
  "Fix crash when a comment is empty",
  "fix: parse comments inside arrays",
  "Fix formatting of negative durations",
])("%s is a fix", (text) => {
  expect(asEachChannel(text)).toEqual([true, true, true]);
});

test.each([
  "parseDuration misreads decimal amounts",
  "Sizes are off\n\n`f(1)` should return 2.",
  "Crash on empty input",
])("%j reports a fault, when a task says it", (text) => expect(asEachChannel(text)).toEqual([true, false, false]));

test.each([
  "Fix a typo in the README",
  "fix(types): widen the options",
  "Fix lint warnings",
  "fix lint",
  "Fix broken links in the guide",
  "Tidy up\n\n- [ ] Fix the rounding\n\n<!-- Fix what? -->\n\n~~~\nfix it\n~~~",
  "Fix the flaky clock test",
  "Refactor the parser. Fixes #12",
  "Tidy the parser. This does not fix the rounding bug.",
  "Add tests for negative amounts. They should throw.",
  "Add a regression test for the bug fixed in 1.2",
  "test: cover the wrong-unit error",
  "Use a fixed-size buffer",
  "Rename parse.js",
  "Sum with reduce. Behaviour should be the same.",
  "Fix formatting",
  "Apply the change",
])("%s is not", (text) => {
  expect(asEachChannel(text)).toEqual([false, false, false]);
});

test("a `fixes` claim makes a fix", () => {
  expect(offeredAsFix(submission({ claims: [{ kind: "fixes", test: "a" }] }))).toBeDefined();
});

test("the task says what the work is, whatever the description calls it", () => {
  const isFix = (text, description) => offeredAsFix(submission({ task: task(text), description })) !== undefined;
  expect(isFix("The count is wrong", "Refactors the count.")).toBe(true);
  expect(isFix("Tidy the count", "No longer keeps a running total.")).toBe(false);
  expect(isFix("Tidy the count", "Fixes the blank last page.")).toBe(true);
});
