import { derived } from "../derived.ts";
import { belongsToTests, isExpectation, isHarness, isManifest, liesAmongSamples, roleOf } from "../facts/roles.ts";
import { testCasesOf } from "../facts/test-code/cases.ts";
import { carryInlineTests } from "../facts/test-code/inline.ts";
import { LANGUAGES, languageFor, treeOf } from "../languages/index.ts";
import { versionsOf } from "../patch/files.ts";
import { addedLines, linesOf, overlapsAdded, pathsOf, removedLines } from "../patch/lines.ts";
import type { Mix } from "../schema/evidence.ts";
import type { Change, FileVersion } from "../schema/patch.ts";
import type { Submission } from "../schema/submission.ts";
import { firstLine, lastLine } from "../syntax/nodes.ts";
import { changesHarness, withBaseRunnerSettings } from "./runner-settings.ts";

type Edited = Change & { base: FileVersion; head: FileVersion };

const isTestFile = (file: FileVersion | null): file is FileVersion => file !== null && roleOf(file) === "test";
const isOfTests = (change: Change): boolean => versionsOf(change).every(belongsToTests);
const travelsWithTests = (file: FileVersion): boolean =>
  belongsToTests(file) || isHarness(file) || (isManifest(file.path) && liesAmongSamples(file.path));
const testSide = (changes: Change[]): string[] =>
  unique(
    changes
      .flatMap(versionsOf)
      .filter(travelsWithTests)
      .map(({ path }) => path),
  );
/** Code whose file may hold tests too. */
const mayHoldInlineTests = (change: Change): boolean => !!languageFor(change.path)?.inlineTests && !isOfTests(change);
const onlyMoved = ({ base, head }: Change): boolean =>
  !!base && !!head && base.blob === head.blob && roleOf(base) === roleOf(head);
const unique = (paths: string[]): string[] => [...new Set(paths)];

const inlineTestsDiffer = derived(({ base, head }: Change): boolean =>
  base && head ? carryInlineTests(base, head) !== carryInlineTests(base, base) : false,
);
const editsInlineTests = (change: Change): change is Edited => mayHoldInlineTests(change) && inlineTestsDiffer(change);

/** Test files at head that are new or changed. One that was only renamed is neither. */
export const changedTestFiles = derived(({ changes }: Submission): string[] =>
  changes
    .filter((change) => {
      if (!change.head || onlyMoved(change)) return false;
      if (!mayHoldInlineTests(change)) return isTestFile(change.head);
      return (!change.base || editsInlineTests(change)) && testCasesOf(change.head).length > 0;
    })
    .map((change) => change.path),
);

/** New tests with new names, after all the old ones, cannot change what those see. */
function onlyAppendsTests(change: Change): boolean {
  const { base, head } = change;
  if (!base || !head || removedLines(change).length > 0) return false;
  const oldTitles = new Set(testCasesOf(base).map((test) => test.title));
  const old = testCasesOf(head).filter((test) => oldTitles.has(test.title));
  if (old.length !== testCasesOf(base).length) return false;
  const oldEnd = old.reduce((last, test) => Math.max(last, test.endLine), 0);
  const inNewTests = linesOf(head).map(() => false);
  for (const test of testCasesOf(head)) if (test.line > oldEnd) inNewTests.fill(true, test.line - 1, test.endLine);
  return addedLines(change).every(({ number, text }) => text.trim() === "" || inNewTests[number - 1]);
}

/** It reaches tests that do not import it. */
export const actsOnOtherTests = derived((change: Change): boolean => {
  if (LANGUAGES.some(({ testRuns }) => testRuns?.loadedUnasked?.test(change.path))) return true;
  const sharedSetUp = languageFor(change.path)?.testRuns?.sharedSetUp;
  const root = sharedSetUp && isTestFile(change.head) && treeOf(change.head);
  return !!root && sharedSetUp.findAll(root).some((node) => overlapsAdded(change, firstLine(node), lastLine(node)));
});

const snapshotOwner = (path: string): string | undefined =>
  LANGUAGES.map(({ testRuns }) => testRuns?.snapshotOwner?.(path)).find(
    (owner) => owner && roleOf({ path: owner }) === "test",
  );

/** The test files that these changes bear on, or null when any test may depend on one of them. */
function filesReachedBy(changes: Change[], side: "base" | "head"): string[] | null {
  const reached = changes.map((change) => {
    const file = change[side];
    if (!file || changesHarness(change) || actsOnOtherTests(change)) return undefined;
    if (mayHoldInlineTests(change)) return file.path;
    return isTestFile(file) && testCasesOf(file).length > 0 ? file.path : snapshotOwner(file.path);
  });
  return reached.every((path) => path !== undefined) ? unique(reached) : null;
}

/** Each file with the code of one side and the inline tests of the other. */
function carried(changes: Change[], code: "base" | "head"): Mix["write"] {
  const tests = code === "base" ? "head" : "base";
  const edited = changes.filter(editsInlineTests);
  return Object.fromEntries(edited.map((change) => [change[code].path, carryInlineTests(change[code], change[tests])]));
}

function altersOldTests(change: Change): boolean {
  if (changesHarness(change) || actsOnOtherTests(change)) return true;
  // Data that moves may no longer be found.
  if (change.base && isExpectation(change.base)) return true;
  if (!change.base || onlyMoved(change) || onlyAppendsTests(change)) return false;
  return travelsWithTests(change.base) || (editsInlineTests(change) && testCasesOf(change.base).length > 0);
}

/** The head's code under the base's tests, harness and runner settings. New tests are left out: names could clash. */
export function baseTestsOnHead(submission: Submission): Mix | null {
  const { changes } = submission;
  // With no changed test to use it, a new helper or record can only be for the old ones.
  const isForOldTests = (change: Change): boolean =>
    belongsToTests(change) && !change.base && changedTestFiles(submission).length === 0;
  const altering = changes.filter((change) => altersOldTests(change) || isForOldTests(change));
  if (altering.length === 0) return null;
  const renamed = new Map(changes.filter(mayHoldInlineTests).map((change) => [change.base?.path, change.path]));
  return {
    start: "head",
    take: unique([...testSide(changes), ...changes.filter(({ base }) => base && isExpectation(base)).flatMap(pathsOf)]),
    write: { ...carried(changes, "head"), ...Object.fromEntries(changes.flatMap(withBaseRunnerSettings)) },
    files: filesReachedBy(altering, "base")?.map((path) => renamed.get(path) ?? path) ?? null,
  };
}

/** The base's code under the head's tests, with their helpers and data. */
export function headTestsOnBase(submission: Submission): Mix | null {
  const { changes } = submission;
  const changed = new Set(changedTestFiles(submission));
  const tests = changes.filter((change) => changed.has(change.path) && (change.base || !mayHoldInlineTests(change)));
  const files = tests.map((change) => (mayHoldInlineTests(change) && change.base ? change.base.path : change.path));
  // Where no code changes, the data that a test reads is what it tests.
  const changesCode = changes.some((change) => roleOf(change) === "source");
  const isData = (change: Change): boolean => (changesCode ? isExpectation(change) : roleOf(change) === "fixture");
  const data = changes.filter((change) => change.head && !onlyMoved(change) && isData(change));
  if (changes.every(isOfTests) || files.length + data.length === 0) return null;
  // With no changed test to read it, new data can only be a case of some old, data-driven test.
  const readers = filesReachedBy(files.length > 0 ? data.filter((change) => change.base) : data, "head");
  return {
    start: "base",
    take: unique([...testSide(changes), ...data.flatMap(pathsOf)]),
    write: carried(changes, "base"),
    files: readers && unique([...files, ...readers]),
  };
}

/** The head with one file's change taken out, though not the tests inside it. */
export function withoutChange(change: Change, changedTests: string[]): Mix {
  const write = carried([change], "base");
  const take = pathsOf(change).filter((path) => !(path in write));
  return { start: "head", take, write, files: changedTests.length > 0 ? changedTests : null };
}
