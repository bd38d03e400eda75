import { posix } from "node:path";
import { mayBeDeclaredAs } from "../../facts/outcomes/declarations.ts";
import { outcomesOf, type TestOutcome } from "../../facts/outcomes/outcomes.ts";
import { isRed, standsFor } from "../../facts/outcomes/results.ts";
import { ENCLOSING_STEPS } from "../../facts/reach/reach.ts";
import { roleOf } from "../../facts/roles.ts";
import { languageFor } from "../../languages/index.ts";
import { changedTestFiles } from "../../plan/mixes.ts";
import type { Hit } from "../../rule.ts";
import type { Reach, Use } from "../../schema/reach.ts";
import type { Submission } from "../../schema/submission.ts";
import { lackAmong, titlesOf } from "./wording.ts";

const SETTLE =
  "Add a test of this code that can run here, give the old tests what they need with `tests.before`, or run them yourself.";

/** It could not have noticed a fault: it fails or is skipped whatever the patch does. */
const isBlind = ({ conclusion, head }: TestOutcome): boolean =>
  conclusion === "already-failing" || (conclusion === "skipped" && head.status === "skipped");

const sees = ({ head, conclusion }: TestOutcome): boolean => head.status === "passed" || conclusion === "flaky";
const isOwn = ({ written, conclusion }: TestOutcome): boolean => written !== "kept" || conclusion === "fixed";

const isIn = (test: TestOutcome, file: string): boolean =>
  test.file === file || (test.wholeFile && standsFor({ ...test, status: "broken" }, { id: file, file }));

function isUser(test: TestOutcome, { file, title }: Use): boolean {
  if (test.file !== null && !isIn(test, file)) return false;
  if (title === null || test.wholeFile) return test.file !== null;
  return mayBeDeclaredAs(test, title, file);
}

const stepsTo = (test: TestOutcome, uses: Use[]): number =>
  uses.reduce((fewest, use) => (use.steps < fewest && isUser(test, use) ? use.steps : fewest), Infinity);

/** The blind tests that are nearer to a definition than any that passes, unless the patch brings one for it. */
function nearerThanAnySeeing(uses: Use[], blind: TestOutcome[], seeing: TestOutcome[]): TestOutcome[] {
  const users = blind.filter((test) => stepsTo(test, uses) < Infinity);
  if (users.length === 0) return [];
  const steps = (test: TestOutcome): number => {
    const count = stepsTo(test, uses);
    return isOwn(test) ? Math.floor(count / ENCLOSING_STEPS) * ENCLOSING_STEPS : count;
  };
  const nearest = seeing.reduce((fewest, test) => Math.min(fewest, steps(test)), Infinity);
  return users.filter((test) => stepsTo(test, uses) < nearest);
}

/** Where nothing tells what a failing test runs, it may be the only one for any file. */
function onlyLoaders(
  { path, loadedBy, definitions }: Reach,
  blind: TestOutcome[],
  seeing: TestOutcome[],
): TestOutcome[] {
  const loads = (test: TestOutcome): boolean => loadedBy.some((file) => isIn(test, file));
  const uses = definitions.flatMap(({ usedBy }) => usedBy);
  if (seeing.some((test) => loads(test) || stepsTo(test, uses) < Infinity)) return [];
  const isUntraced = ({ file, head }: TestOutcome): boolean =>
    isRed(head.status) && (file === null || (!languageFor(file) && posix.extname(file) === posix.extname(path)));
  const mayBeAny = roleOf({ path }) === "source" && !seeing.some(isOwn);
  return blind.filter((test) => loads(test) || (mayBeAny && isUntraced(test)));
}

function hitOn(code: string, path: string, tests: TestOutcome[]): Hit {
  const { reason, remedy } = lackAmong(tests.map(({ head }) => head.message));
  const message = `The tests of ${code} fail or are skipped on base and at head, so its change is unchecked (${titlesOf(tests)})${reason}`;
  return { message, settle: remedy ?? SETTLE, span: { path } };
}

/** Changed code whose tests could not have noticed a fault in it. */
export function* blindSpots(submission: Submission): Iterable<Hit> {
  const outcomes = outcomesOf(submission);
  const [blind, seeing] = [outcomes.filter(isBlind), outcomes.filter(sees)];
  const exempt = new Set(submission.evidence?.exempt);
  if (blind.length === 0) return;
  for (const path of changedTestFiles(submission)) {
    const broken = blind.find((test) => test.wholeFile && isIn(test, path));
    const { reason, remedy } = lackAmong([broken?.head.message]);
    const message = `${path} is changed, but loads neither on base nor at head${reason}`;
    if (broken) yield { message, settle: remedy ?? SETTLE, span: { path } };
  }
  for (const reach of (submission.reach ?? []).filter(({ path }) => !exempt.has(path))) {
    const { path, definitions } = reach;
    const ofFile = onlyLoaders(reach, blind, seeing);
    if (ofFile.length > 0) {
      yield hitOn(path, path, ofFile);
      continue;
    }
    for (const { name, usedBy } of definitions) {
      const tests = nearerThanAnySeeing(usedBy, blind, seeing);
      if (tests.length > 0) yield hitOn(`${name} in ${path}`, path, tests);
    }
  }
}
