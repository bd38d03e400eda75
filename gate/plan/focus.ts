import { declarationsOf } from "../facts/outcomes/declarations.ts";
import { belongsToTests, isExpectation, isHarness, roleOf } from "../facts/roles.ts";
import { testCasesOf } from "../facts/test-code/cases.ts";
import { versionsOf } from "../patch/files.ts";
import { addedLines, type Line, overlapsAdded, removedLines } from "../patch/lines.ts";
import type { Focus } from "../schema/evidence.ts";
import type { Change, FileVersion } from "../schema/patch.ts";
import type { Submission } from "../schema/submission.ts";
import { changesHarness } from "./runner-settings.ts";

/** They go on a command line. */
const MOST_NAMES = 100;
const INERT = /^\s*(#.*|"""[^"]*""")?$|^(import|from) \w/;
const CLASS = /^class (\w+)(\(.*\))?:$/;

function outsideTests(file: FileVersion, lines: Line[]): string[] {
  const inTests = new Set(
    testCasesOf(file).flatMap(({ line, endLine }) =>
      Array.from({ length: endLine - line + 1 }, (_, offset) => line + offset),
    ),
  );
  return lines.filter(({ number, text }) => !inTests.has(number) && !INERT.test(text)).map(({ text }) => text);
}

/** The tests and classes that a change wrote, unless it touches anything else that a test could use. */
function writtenNames(submission: Submission, change: Change): string[] {
  const { base, head } = change;
  if (!base || !head || outsideTests(base, removedLines(change)).length > 0) return [];
  const classes = outsideTests(head, addedLines(change)).map((text) => CLASS.exec(text)?.[1]);
  if (!classes.every((name) => name !== undefined)) return [];
  const declarations = declarationsOf(submission);
  const written = declarations.head.all.filter(
    (each) =>
      each.change === change &&
      (overlapsAdded(change, each.test.line, each.test.endLine) || !declarations.base.hasSameCodeAs(each)),
  );
  return [...new Set([...classes, ...written.map(({ test }) => test.title)])];
}

const mayReachAnyTest = (change: Change): boolean =>
  changesHarness(change) ||
  versionsOf(change).some(
    (file) => isHarness(file) || isExpectation(file) || (belongsToTests(file) && roleOf(file) !== "test"),
  );

/**
 * For each Python test file, the only tests that need repeating and running on the base's code.
 * Python projects often keep most of a suite in one file, and their runners use one core.
 */
export function focusOf(submission: Submission): Focus {
  const { changes } = submission;
  const modules = changes.filter((change) => change.path.endsWith(".py") && roleOf(change) === "test");
  if (modules.length === 0 || changes.some(mayReachAnyTest)) return {};
  const named = modules
    .filter(({ base }) => base)
    .map((change) => [change.path, writtenNames(submission, change)] as const);
  const counts = named.map(([, names]) => names.length);
  // It is all files or none, since one test module may import its helpers from another.
  return counts.includes(0) || counts.reduce((sum, count) => sum + count, 0) > MOST_NAMES
    ? {}
    : Object.fromEntries(named);
}
