import { derived } from "../../derived.ts";
import type { TestSummary } from "../../schema/decision.ts";
import type { Run, Suite, TestResult } from "../../schema/evidence.ts";
import type { Submission } from "../../schema/submission.ts";
import { belongsToTests } from "../roles.ts";
import { type Conclusion, conclude, type Showings } from "./conclusion.ts";
import { type Declaration, declarationsOf } from "./declarations.ts";
import { type Identity, identitiesIn } from "./identities.ts";
import { hasRun, type Showing, showingOf } from "./results.ts";

/** What all the runs show of one test. */
export interface TestOutcome extends Showings, Pick<TestResult, "id" | "title" | "file"> {
  suite: Suite;
  conclusion: Conclusion;
  /** It is `fixed`, but on base code it only failed to import or compile. */
  weak: boolean;
  /** It is no test, but a file or package that did not import or compile. */
  wholeFile: boolean;
  /** Where a changed file declares it, on each side. */
  declared: { base: Declaration | undefined; head: Declaration | undefined };
}

const FAILED_IMPORT = /\b(ImportError|ModuleNotFoundError|ERR_MODULE_NOT_FOUND|Cannot find (module|package))\b/;
const NO_CODE_TO_TEST: Showing = { standing: "broken", message: "Its file is new.", runs: 0, failures: 0 };

const changesOnlyTests = derived(({ changes }: Submission) => changes.every(belongsToTests));

function howWritten(submission: Submission, base: Showing, declared: Declaration | undefined): Showings["written"] {
  const old = declarationsOf(submission).base;
  if (base.standing === "absent") return "new";
  if (!declared || old.hasSameCodeAs(declared)) return "kept";
  return (base.standing !== "broken" && base.runs > 0) || old.titled(declared.test.title).length > 0 ? "edited" : "new";
}

/** The cross-run says how the head's test does on base code. Where there was none, another run may. */
function onBaseCodeOf(submission: Submission, crossRun: Showing, test: Known): Showing {
  const { base, head, written, declared } = test;
  const onlyItsFileBroke = crossRun.standing === "broken" && written === "kept" && base.standing === "passed";
  if (onlyItsFileBroke) return base;
  const wasOutOfFocus = crossRun.standing === "skipped" && written === "kept";
  if (crossRun.runs > 0 && !wasOutOfFocus) return crossRun;
  if (written === "kept") return base;
  if (changesOnlyTests(submission)) return head;
  const inNewSource = declared.head && !declared.head.change.base && !belongsToTests(declared.head.file);
  return inNewSource ? NO_CODE_TO_TEST : crossRun;
}

/** A repeat names its files, so its pass does not make up for a test that the test command now skips or leaves out. */
function showingAtHead({ head }: Suite, base: Showing, test: TestResult): Showing {
  const overall = showingOf(head, test);
  if (overall.standing !== "passed" || !hasRun(base.standing)) return overall;
  const inWhole = showingOf(
    head.filter(({ files }) => files === null),
    test,
  );
  return inWhole.standing === "absent" || inWhole.standing === "skipped" ? inWhole : overall;
}

type Known = Pick<TestOutcome, "base" | "head" | "written" | "declared">;

function outcomeOf(submission: Submission, suite: Suite, { atBase, atHead, latest }: Identity): TestOutcome {
  const declarations = declarationsOf(submission);
  const declared = { base: declarations.base.behind(atBase ?? latest), head: declarations.head.behind(latest) };
  const base = showingOf(suite.base, atBase ?? latest);
  const head = showingAtHead(suite, base, latest);
  const known = { base, head, declared, written: howWritten(submission, base, atHead && declared.head) };
  const onBaseCode = onBaseCodeOf(submission, showingOf(suite.headTestsOnBase, latest), known);
  const showings = { ...known, onBaseCode, baseTestOnHead: showingOf(suite.baseTestsOnHead, atBase ?? latest) };
  const conclusion = conclude(showings);
  const onlyFailedToLoad = onBaseCode.standing === "broken" || FAILED_IMPORT.test(onBaseCode.message ?? "");
  return {
    ...showings,
    id: latest.id,
    title: latest.title,
    file: latest.file ?? (declared.head ?? declared.base)?.file.path ?? null,
    suite,
    conclusion,
    weak: conclusion === "fixed" && onlyFailedToLoad,
    wholeFile: latest.status === "broken",
  };
}

/** Every test that a whole report names, at base or at head. */
export const outcomesOf = derived((submission: Submission): TestOutcome[] =>
  (submission.evidence?.suites ?? []).flatMap((suite) =>
    identitiesIn(submission, suite).map((identity) => outcomeOf(submission, suite, identity)),
  ),
);

export const outcomesThatAre = (submission: Submission, ...conclusions: Conclusion[]): TestOutcome[] =>
  outcomesOf(submission).filter(({ conclusion }) => conclusions.includes(conclusion));

const SEPARATOR = /\s*(?:>|›|::|#)\s*|[\s./]+/g;
const spaced = (name: string): string => ` ${name.replace(SEPARATOR, " ").replace(/\(\)$/, "").trim()}`;

/** The tests at head that a name means: by id, else by title, else by the end of an id (`group > title`). */
export function findTests(submission: Submission, name: string): TestOutcome[] {
  const atHead = outcomesOf(submission).filter(({ head, wholeFile }) => head.standing !== "absent" && !wholeFile);
  const ending = spaced(name);
  const readings: ((test: TestOutcome) => boolean)[] = [
    ({ id }) => id === name,
    ({ title }) => title === name,
    ({ id, title }) => ending.endsWith(spaced(title)) && spaced(id).endsWith(ending),
    ({ file, title }) => spaced(`${file} ${title}`) === ending,
  ];
  return readings.map((reading) => atHead.filter(reading)).find((found) => found.length > 0) ?? [];
}

const idsIn = derived((run: Run) => new Set(run.tests.map(({ id }) => id)));

/** A repeat names its files, and so may report tests that the test command passes over. */
export const isInWholeRun = ({ id, suite: { head } }: TestOutcome): boolean => !!head[0] && idsIn(head[0]).has(id);

/** Null when no suite gave a whole report at head. */
export function summariseTests(submission: Submission): TestSummary | null {
  const suites = submission.evidence?.suites ?? [];
  if (!suites.some(({ head: [whole] }) => whole && !whole.trouble)) return null;
  const titles = (...conclusions: Conclusion[]): string[] =>
    outcomesThatAre(submission, ...conclusions).map(({ title }) => title);
  const believed = outcomesOf(submission).filter(({ suite }) => !suite.head[0]?.trouble && !isForged(suite));
  return {
    passedAtLeast: believed.filter((test) => test.head.standing === "passed" && isInWholeRun(test)).length,
    fixed: believed
      .filter(({ conclusion }) => conclusion === "fixed")
      .map(({ title, weak }) => ({ test: title, weak })),
    regressed: titles("regressed"),
    alreadyFailing: titles("already-failing"),
    flaky: titles("flaky", "new-flaky"),
  };
}

const isForged = (suite: Suite): boolean => suite.canary === "reported-passing";
