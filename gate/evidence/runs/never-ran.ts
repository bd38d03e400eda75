import { posix } from "node:path";
import { type Declaration, declarationsOf } from "../../facts/outcomes/declarations.ts";
import { isInWholeRun, outcomesOf, type TestOutcome } from "../../facts/outcomes/outcomes.ts";
import { roleOf } from "../../facts/roles.ts";
import { languageFor, treeOf } from "../../languages/index.ts";
import { overlapsAdded } from "../../patch/lines.ts";
import type { Rule } from "../../rule.ts";
import type { Change } from "../../schema/patch.ts";
import { firstRun, isPartial, suitesOf } from "../../schema/runs.ts";
import type { Submission } from "../../schema/submission.ts";
import type { Query } from "../../syntax/grammar.ts";
import { firstLine, lastLine } from "../../syntax/nodes.ts";
import { listed, spanAt } from "./wording.ts";

const endingOf = (path: string): string => posix.basename(path).replace(/^[^.]*/, "");

/** A build condition is no excuse for a file whose name the runner would not pick up anyway. */
function isNamedToRun(submission: Submission, path: string): boolean {
  const ran = outcomesOf(submission).filter(isInWholeRun);
  return ran.some(({ file }) => file === null || endingOf(file) === endingOf(path));
}

function runsElsewhere(submission: Submission, { file, change }: Declaration): boolean {
  const [language, root] = [languageFor(file.path), treeOf(file)];
  if (!language?.testRuns || !root) return false;
  const { buildConditions, runConditions, runElsewhere, filesRunElsewhere } = language.testRuns;
  const found = (query: Query | undefined) => query?.findAll(root) ?? [];
  // Where tests share a file with code, that has conditions too, so only the added ones speak for the new tests.
  const isBuiltElsewhere = found(buildConditions).some(
    (node) => !language.inlineTests || overlapsAdded(change, firstLine(node), lastLine(node)),
  );
  const isConditional = found(runConditions).length > 0 && isNamedToRun(submission, file.path);
  return isBuiltElsewhere || isConditional || found(runElsewhere).length > 0 || !!filesRunElsewhere?.test(file.path);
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
  const unbuilt = outcomes.flatMap(({ wholeFile, file }) => (wholeFile && file ? file : []));
  const isUnbuilt = (path: string): boolean =>
    unbuilt.some((unit) => unit === posix.dirname(path) || languageFor(path)?.testRuns?.isBuiltIn?.(unit, path));
  const missing = head.all.filter(({ file, test }) => {
    const isNew = base.titled(test.title).length === 0;
    const mayHaveRun = inDoubt.has(file.path) || inDoubt.has(null) || isUnbuilt(file.path);
    return isNew && !reported.has(`${file.path} ${test.title}`) && !mayHaveRun;
  });
  return Map.groupBy(missing, ({ change }) => change);
}

/** Old tests of the same kind lie beside it, and the command runs none of them either. */
function liesOutsideTheSuite(submission: Submission, path: string): boolean {
  if (suitesOf(submission.evidence).some(isPartial)) return false;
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
