import { posix } from "node:path";
import { type Declaration, declarationsOf } from "../../facts/outcomes/declarations.ts";
import { isInWholeRun, outcomesOf, type TestOutcome } from "../../facts/outcomes/outcomes.ts";
import { roleOf } from "../../facts/roles.ts";
import { addedLines } from "../../patch/lines.ts";
import type { Rule } from "../../rule.ts";
import type { Change } from "../../schema/patch.ts";
import { firstRun, suitesOf } from "../../schema/runs.ts";
import type { Submission } from "../../schema/submission.ts";
import { bareCode } from "../../syntax/bare-code.ts";
import { languageOf } from "../../syntax/parse.ts";
import { listed, spanAt } from "./wording.ts";

const BUILD_CONDITION = /^\/\/ ?(go:build|\+build) (?!ignore\b)|#!?\[cfg\((?!test\)|any\(\)|false\))/m;
const RUN_CONDITION =
  /\b(process\.(platform|arch|versions?)|sys\.(platform|version_info)|os\.name|skipIf|runIf|importorskip)\b/;
const OTHER_RUNNER = /@playwright\/test|\bcy\.\w|\babstract class\b/;
const OTHER_RUNNERS_FILE = /[.-]test-d\.ts$|IT\.java$|_(windows|darwin|freebsd|wasm|arm64)_test\.go$/;

const endingOf = (path: string): string => posix.basename(path).replace(/^[^.]*/, "");

/** A condition explains nothing in a file that is named unlike any that the runner picks up. */
function isNamedToRun(submission: Submission, path: string): boolean {
  const ran = outcomesOf(submission).filter(isInWholeRun);
  return ran.some(({ file }) => file === null || endingOf(file) === endingOf(path));
}

function runsElsewhere(submission: Submission, { file, change }: Declaration): boolean {
  const text = file.text ?? "";
  const language = languageOf(file.path);
  const hasCondition = RUN_CONDITION.test(language ? bareCode(text, language) : text);
  // A Rust file has conditions on its code as well, so only the added lines speak for its new tests.
  const lines = file.path.endsWith(".rs") ? addedLines(change).map((line) => line.text) : [text];
  const isConditional =
    lines.some((line) => BUILD_CONDITION.test(line)) || (hasCondition && isNamedToRun(submission, file.path));
  return isConditional || OTHER_RUNNER.test(text) || OTHER_RUNNERS_FILE.test(file.path);
}

/** A red run may just have stopped early, unless the base's is red too. */
function isRunByTheCommand(test: TestOutcome): boolean {
  const mayHaveStopped = firstRun(test.suite, "head")?.exitCode !== 0 && firstRun(test.suite, "base")?.exitCode === 0;
  return test.head.status !== "absent" && (mayHaveStopped || isInWholeRun(test));
}

/** New tests that no report names, by file. A result that cannot be traced to its declaration may be any of them. */
function unreported(submission: Submission): Map<Change, Declaration[]> {
  const { base, head } = declarationsOf(submission);
  const outcomes = outcomesOf(submission).filter(isRunByTheCommand);
  const reported = new Set(outcomes.map(({ declared }) => `${declared.head?.file.path} ${declared.head?.test.title}`));
  const untraced = outcomes.filter(({ written, declared, wholeFile, title, file }) => {
    const isEmptyFile = file !== null && title.endsWith(posix.basename(file));
    return wholeFile || (written === "new" && !declared.head && !isEmptyFile);
  });
  // Where the runner does name files, a result without one, such as a doctest, is none of the declared tests.
  const namesFiles = ({ suite }: TestOutcome): boolean =>
    !!firstRun(suite, "head")?.tests.some(({ file }) => file !== null);
  const inDoubt = new Set(
    untraced.filter((test) => test.file || test.wholeFile || !namesFiles(test)).map(({ file }) => file),
  );
  // What failed to compile is named by its Go package's folder, or by its Rust target's root file.
  const unbuilt = outcomes.flatMap(({ wholeFile, file }) => (wholeFile && file ? file : []));
  const isUnbuilt = (path: string): boolean =>
    unbuilt.some(
      (name) => name === posix.dirname(path) || (name.endsWith(".rs") && path.startsWith(`${posix.dirname(name)}/`)),
    );
  const missing = head.all.filter(({ file, test }) => {
    const isNew = base.titled(test.title).length === 0;
    const mayHaveRun = inDoubt.has(file.path) || inDoubt.has(null) || isUnbuilt(file.path);
    return isNew && !reported.has(`${file.path} ${test.title}`) && !mayHaveRun;
  });
  return Map.groupBy(missing, ({ change }) => change);
}

/** Old tests of the same kind lie beside it, and the command runs none of them either. */
function liesOutsideTheSuite(submission: Submission, path: string): boolean {
  const kindOf = (each: string): string => `${posix.dirname(each)}/${endingOf(each)}`;
  const files = outcomesOf(submission)
    .filter(({ base }) => base.runs > 0)
    .map(({ file }) => file);
  const isAlike = (each: string | null): boolean => each === null || kindOf(each) === kindOf(path);
  return submission.paths.some((each) => isAlike(each) && roleOf({ path: each }) === "test") && !files.some(isAlike);
}

export const neverRan: Rule = {
  id: "tests/never-ran",
  effect: "escalate",
  summary: "The patch adds a test that the test command never runs.",
  detail:
    "A test under a name or in a place that the runner ignores looks like evidence and is none. It is only noted " +
    "when it is meant for another platform or runner, or lies among old tests that this command does not run either.",
  settle: "Name and place the test so that the repository's test command runs it.",
  needsRuns: true,
  *check(submission) {
    const { evidence } = submission;
    const wholeRuns = suitesOf(evidence).map((suite) => firstRun(suite, "head"));
    const finished = wholeRuns.every((whole) => whole && !whole.trouble && whole.tests.length > 0);
    if (!evidence || !finished || wholeRuns.length === 0) return;
    const unjudged = new Set([...evidence.exempt, ...evidence.uncovered]);
    for (const [change, tests] of unreported(submission)) {
      const [first] = tests;
      if (!first || unjudged.has(change.path)) continue;
      const titles = tests.map(({ test }) => test.title);
      const excused = runsElsewhere(submission, first) || liesOutsideTheSuite(submission, change.path);
      yield {
        message: `The test command did not run ${listed(titles)}, new in ${change.path}.`,
        span: spanAt(first),
        subjects: [change.path, ...(titles.length === 1 ? titles : [])],
        ...(excused && { effect: "note" }),
      };
    }
  },
};
