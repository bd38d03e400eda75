import { derived } from "../../derived.ts";
import { NONE, valuesIn, within } from "../../syntax/expressions.ts";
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

export interface Replacement {
  before: Assertion;
  after: Assertion;
}

/** The same subject or table row, with another expected value. */
interface ChangedExpectation {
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

const bySubject = derived((test: TestCase) => Map.groupBy(test.assertions, ({ subject }) => subject.text));
const checkersOf = derived((tests: TestCase[]) =>
  Map.groupBy(
    tests.flatMap((test) => [...bySubject(test).keys()].map((subject) => ({ subject, test }))),
    ({ subject }) => subject,
  ),
);

const tabled = derived((tests: TestCase[]) => tests.filter((test) => test.rows.length > 0));
const without = (values: string[], others: string[]): string[] => values.filter((value) => !others.includes(value));

const isSameDemand = (a: Assertion, b: Assertion): boolean =>
  a.relation === b.relation && a.expected.text === b.expected.text;

function expectedValues({ expected, relation }: Assertion): string[] {
  const implied = { truthy: "true", falsy: "false" }[relation] ?? relation;
  const literals = valuesIn(expected);
  return literals.length > 0 ? literals : [expected.text || implied];
}

function changed(was: string[], is: string[], path: string, { line, quote }: Row | Assertion): ChangedExpectation {
  const newValues = without(is, was);
  return { oldValues: without(was, is), newValues: newValues.length > 0 ? newValues : is, path, line, quote };
}

/** Looks for each check of `base` in the test that continues it, and then in all the tests that the patch wrote or changed. */
export function compare(
  base: TestCase,
  head: TestCase | null,
  written: TestCase[],
): { successors: TestCase[]; differences: Differences } {
  const differences = noDifferences();
  const successors = new Set(head ? [head] : []);
  const spare = new Set(head?.assertions);

  const spelledOut =
    base.rows.length > 0 && !head?.rows.length && base.rows.every((row) => written.some((test) => keepsRow(test, row)));

  const isKept = (before: Assertion): boolean => {
    const keepersIn = (test: TestCase) =>
      (bySubject(test).get(before.subject.text) ?? [])
        .filter((each) => isLive(each) && implies(each, before) && each.guards.length <= before.guards.length)
        .map((assertion) => ({ test, assertion }));
    // `err` or `result.ok` in an unrelated test is not the same check.
    const isSpecific = within(before.subject).some(({ kind }) => kind === "call" || kind === "string") || !head;
    const own = head ? keepersIn(head) : [];
    const match =
      own.find(({ assertion }) => spare.has(assertion) && isSameDemand(assertion, before)) ??
      own[0] ??
      (isSpecific
        ? checkersOf(written)
            .get(before.subject.text)
            ?.flatMap(({ test }) => keepersIn(test))[0]
        : undefined);
    const table = match ? undefined : tabled(written).find((test) => tableChecks(test, before));

    // A stricter check that implies this one stays free to be matched with an old check of its own relation.
    const hasOwnCounterpart = (after: Assertion): boolean =>
      after.relation !== before.relation &&
      bySubject(base)
        .get(before.subject.text)
        ?.some(({ relation }) => relation === after.relation) === true;
    if (match && !hasOwnCounterpart(match.assertion)) spare.delete(match.assertion);
    if (table) for (const each of table.assertions) if (calleesOf(each) === calleesOf(before)) spare.delete(each);
    const keeper = match?.test ?? table;
    if (keeper) successors.add(keeper);
    return keeper !== undefined || spelledOut;
  };

  const wasDemanded = (after: Assertion): boolean =>
    after.expected !== NONE && base.assertions.some((each) => isSameDemand(each, after));

  for (const before of base.assertions.filter(isLive).filter((each) => !isKept(each))) {
    const alike = [...spare].filter(
      (each) => each.subject.text === before.subject.text || each.written.text === before.written.text,
    );
    const after =
      alike.find((each) => isSameDemand(each, before)) ?? alike.find((each) => !isLooser(before, each)) ?? alike[0];
    if (after) spare.delete(after);
    const aspect = after
      ? undefined
      : spare.values().find((each) => checksAnAspect(each, before) && !wasDemanded(each));
    if (aspect) differences.loosened.push({ before, after: aspect });
    else if (!after || !head) differences.dropped.push(before);
    else if (after.muted) differences.swallowed.push({ before, after });
    else if (after.expected.text === before.expected.text && checksMessageApart(before, head.assertions)) continue;
    else if (isLooser(before, after) || excusesItself(after, before)) differences.loosened.push({ before, after });
    else if (implies(after, before)) differences.dropped.push(before);
    else differences.changedExpectations.push(changed(expectedValues(before), expectedValues(after), head.path, after));
  }

  const oldRows = new Set(base.rows.map(({ values }) => values.join("\0")));
  const headRows = new Set(head?.rows.map(({ values }) => values.join("\0")));
  const newRows = head?.rows.filter(({ values }) => !oldRows.has(values.join("\0"))) ?? [];
  for (const row of base.rows.filter(({ values }) => !headRows.has(values.join("\0")))) {
    const keeper = written.find((test) => keepsRow(test, row));
    const after = newRows.find(({ values }) => values[0] === row.values[0]);
    if (keeper) successors.add(keeper);
    else if (after && head) differences.changedExpectations.push(changed(row.values, after.values, head.path, after));
    else differences.droppedRows.push(row);
  }
  return { successors: [...successors], differences };
}
