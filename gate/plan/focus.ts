import { changedCode } from "../facts/code-lines.ts";
import { definitionsOf, isImportLine } from "../facts/definitions.ts";
import { declarationsOf } from "../facts/outcomes/declarations.ts";
import { belongsToTests, isExpectation, isHarness, roleOf } from "../facts/roles.ts";
import { testCasesOf } from "../facts/test-code/cases.ts";
import { languageFor } from "../languages/index.ts";
import { versionsOf } from "../patch/files.ts";
import { type Line, overlapsAdded } from "../patch/lines.ts";
import type { Focus } from "../schema/evidence.ts";
import type { Change, FileVersion } from "../schema/patch.ts";
import type { Submission } from "../schema/submission.ts";
import { changesHarness } from "./runner-settings.ts";

/** They go on a command line. */
const MOST_NAMES = 100;

const isWithin = (at: number, { line, endLine }: { line: number; endLine: number }): boolean =>
  line <= at && at <= endLine;

/** The changed lines of code that are neither in a test nor an import. */
const outsideTests = (file: FileVersion, lines: Line[]): number[] =>
  lines
    .map(({ number }) => number)
    .filter((at) => !testCasesOf(file).some((test) => isWithin(at, test)) && !isImportLine(file, at));

/** The name of the group of tests that opens on this line. */
const groupAt = (file: FileVersion, at: number): string | undefined =>
  definitionsOf(file).find((each) => each.line === at && testCasesOf(file).some(({ line }) => isWithin(line, each)))
    ?.name;

/** The tests and groups that a change wrote, unless it touches anything else that a test could use. */
function writtenNames(submission: Submission, change: Change): string[] {
  const { base, head } = change;
  const code = changedCode(change);
  if (!base || !head || outsideTests(base, code.base).length > 0) return [];
  const groups = outsideTests(head, code.head).map((at) => groupAt(head, at));
  if (!groups.every((name) => name !== undefined)) return [];
  const declarations = declarationsOf(submission);
  const written = declarations.head.all.filter(
    (each) =>
      each.change === change &&
      (overlapsAdded(change, each.test.line, each.test.endLine) || !declarations.base.hasSameCodeAs(each)),
  );
  return [...new Set([...groups, ...written.map(({ test }) => test.title)])];
}

const mayReachAnyTest = (change: Change): boolean =>
  changesHarness(change) ||
  versionsOf(change).some(
    (file) => isHarness(file) || isExpectation(file) || (belongsToTests(file) && roleOf(file) !== "test"),
  );

/**
 * For each test file, the only tests that need repeating and running on the base's code.
 * Where one file holds most of a suite, that spares three runs of nearly all of it.
 */
export function focusOf(submission: Submission): Focus {
  const { changes } = submission;
  const modules = changes.filter(
    (change) => languageFor(change.path)?.testRuns?.runsChosenTests && roleOf(change) === "test",
  );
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
