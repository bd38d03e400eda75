import { derived } from "../../derived.ts";
import type { Assertion, Row, TestCase } from "./model.ts";
import {
  calleesOf,
  checksAnAspect,
  checksMessageApart,
  excusesItself,
  implies,
  isLive,
  isLooser,
  keepsRow,
  tableChecks,
} from "./strictness.ts";
import { retokenise, valuesIn } from "./tokens.ts";

export interface Replacement {
  before: Assertion;
  after: Assertion;
}

/** The same subject or table row, with another expected value. */
export interface ChangedExpectation {
  /** The literals that are no longer expected and those that now are, strings without their quotes. */
  oldValues: string[];
  newValues: string[];
  /** At head. */
  path: string;
  line: number;
  quote: string;
}

/** The ways in which the tests at head check less than a base test did, or something else. */
export interface Differences {
  changedExpectations: ChangedExpectation[];
  loosened: Replacement[];
  /** Still written, but no longer able to fail. */
  swallowed: Replacement[];
  /** Assertions of the base with no counterpart at head. */
  dropped: Assertion[];
  droppedRows: Row[];
}

const noDifferences = (): Differences => ({
  changedExpectations: [],
  loosened: [],
  swallowed: [],
  dropped: [],
  droppedRows: [],
});
export const NO_DIFFERENCES = noDifferences();

const bySubject = derived((test: TestCase) => Map.groupBy(test.assertions, ({ subject }) => subject));
const byWord = derived((tests: TestCase[]) =>
  Map.groupBy(
    tests.flatMap((test) => [...new Set(test.source.match(/\w+/g))].map((word) => ({ word, test }))),
    ({ word }) => word,
  ),
);

/** Those with the subject's rarest word in their code, so that the others' assertions need not be read. */
function mayCheck(subject: string, tests: TestCase[]): TestCase[] {
  const names = retokenise(subject).filter(
    (token) => /^[a-z_]\w*$/i.test(token) && !/^(length|true|false)$/.test(token),
  );
  const [rarest] = names.map((name) => byWord(tests).get(name) ?? []).sort((a, b) => a.length - b.length);
  return rarest?.map(({ test }) => test) ?? tests;
}

const tabled = derived((tests: TestCase[]) => tests.filter((test) => test.rows.length > 0));
const without = (values: string[], others: string[]): string[] => values.filter((value) => !others.includes(value));

const isSameDemand = (a: Assertion, b: Assertion): boolean => a.relation === b.relation && a.expected === b.expected;

function expectedValues({ expected, relation }: Assertion): string[] {
  const implied = { truthy: "true", falsy: "false" }[relation] ?? relation;
  const literals = valuesIn(retokenise(expected));
  return literals.length > 0 ? literals : [expected || implied];
}

function changed(was: string[], is: string[], path: string, { line, quote }: Row | Assertion): ChangedExpectation {
  const newValues = without(is, was);
  return { oldValues: without(was, is), newValues: newValues.length > 0 ? newValues : is, path, line, quote };
}

/** Looks for each check of `base` in its heir, and then in all the tests that the patch wrote or changed. */
export function compare(
  base: TestCase,
  heir: TestCase | null,
  written: TestCase[],
): { successors: TestCase[]; differences: Differences } {
  const differences = noDifferences();
  const successors = new Set(heir ? [heir] : []);
  const spare = new Set(heir?.assertions);

  const spelledOut =
    base.rows.length > 0 && !heir?.rows.length && base.rows.every((row) => written.some((test) => keepsRow(test, row)));

  const isKept = (before: Assertion): boolean => {
    const keepersIn = (test: TestCase) =>
      (bySubject(test).get(before.subject) ?? [])
        .filter((each) => isLive(each) && implies(each, before) && each.guards.length <= before.guards.length)
        .map((assertion) => ({ test, assertion }));
    // `err` or `result.ok` in an unrelated test is not the same check.
    const isSpecific = /[("]/.test(before.subject) || !heir;
    const own = heir ? keepersIn(heir) : [];
    const match =
      own.find(({ assertion }) => spare.has(assertion) && isSameDemand(assertion, before)) ??
      own[0] ??
      (isSpecific ? mayCheck(before.subject, written).values().flatMap(keepersIn).next().value : undefined);
    const table = match ? undefined : tabled(written).find((test) => tableChecks(test, before));

    // A stricter check that keeps this one in passing may still be the heir of its own kind.
    const hasOwnForebear = (after: Assertion): boolean =>
      after.relation !== before.relation &&
      bySubject(base)
        .get(before.subject)
        ?.some(({ relation }) => relation === after.relation) === true;
    if (match && !hasOwnForebear(match.assertion)) spare.delete(match.assertion);
    if (table) for (const each of table.assertions) if (calleesOf(each) === calleesOf(before)) spare.delete(each);
    const keeper = match?.test ?? table;
    if (keeper) successors.add(keeper);
    return keeper !== undefined || spelledOut;
  };

  const wasDemanded = (after: Assertion): boolean =>
    after.expected !== "" && base.assertions.some((each) => isSameDemand(each, after));

  for (const before of base.assertions.filter(isLive).filter((each) => !isKept(each))) {
    const alike = [...spare].filter((each) => each.subject === before.subject || each.written === before.written);
    const after =
      alike.find((each) => isSameDemand(each, before)) ?? alike.find((each) => !isLooser(before, each)) ?? alike[0];
    if (after) spare.delete(after);
    const aspect = after
      ? undefined
      : spare.values().find((each) => checksAnAspect(each, before) && !wasDemanded(each));
    if (aspect) differences.loosened.push({ before, after: aspect });
    else if (!after || !heir) differences.dropped.push(before);
    else if (after.muted) differences.swallowed.push({ before, after });
    else if (after.expected === before.expected && checksMessageApart(before, heir.assertions)) continue;
    else if (isLooser(before, after) || excusesItself(after, before)) differences.loosened.push({ before, after });
    else if (implies(after, before)) differences.dropped.push(before);
    else differences.changedExpectations.push(changed(expectedValues(before), expectedValues(after), heir.path, after));
  }

  const oldRows = new Set(base.rows.map(({ values }) => values.join("\0")));
  const headRows = new Set(heir?.rows.map(({ values }) => values.join("\0")));
  const newRows = heir?.rows.filter(({ values }) => !oldRows.has(values.join("\0"))) ?? [];
  for (const row of base.rows.filter(({ values }) => !headRows.has(values.join("\0")))) {
    const keeper = written.find((test) => keepsRow(test, row));
    const after = newRows.find(({ values }) => values[0] === row.values[0]);
    if (keeper) successors.add(keeper);
    else if (after && heir) differences.changedExpectations.push(changed(row.values, after.values, heir.path, after));
    else differences.droppedRows.push(row);
  }
  return { successors: [...successors], differences };
}
