import { derived } from "../../derived.ts";
import {
  argumentsOf,
  calleeOf,
  type Expression,
  isOperator,
  mentions,
  NONE,
  numberOf,
  valuesIn,
  within,
} from "../../syntax/expressions.ts";
import { lastNameOf } from "./checks.ts";
import { type Assertion, type Row, rankOf, type TestCase } from "./model.ts";

export const isLive = (assertion: Assertion): boolean => !assertion.muted && assertion.strength !== "vacuous";

export const valuesOf = derived((assertion: Assertion): string[] =>
  [assertion.subject, assertion.expected].flatMap(valuesIn),
);

/** The names of the functions that an assertion's subject calls, with a space between them. */
export const calleesOf = derived(({ subject }: Assertion): string =>
  within(subject)
    .flatMap((each) => calleeOf(each).word || [])
    .join(" "),
);

/** Its bound or its tolerance, signed so that larger is more lenient. */
function leniencyOf({ relation, expected, tolerance }: Assertion): number | undefined {
  const bound = numberOf(expected);
  if (!/^[<>]/.test(relation) || Number.isNaN(bound)) return tolerance;
  return relation.startsWith("<") ? bound : -bound;
}

/** Whether every number near enough for `after` was near enough for `before`. */
function isWithin(after: Assertion, before: Assertion): boolean {
  const [was, is] = [before.tolerance, after.tolerance];
  return (
    was !== undefined && is !== undefined && Math.abs(numberOf(after.expected) - numberOf(before.expected)) + is < was
  );
}

/** The opposite demand is a changed expectation, and no looser than the old one. */
function contradicts(after: Assertion, before: Assertion): boolean {
  if (before.relation === "null" || before.relation === "empty")
    return !/^(falsy|either|one-of|<)/.test(after.relation);
  return after.relation === `not ${before.relation}` && after.expected.text === before.expected.text;
}

const saysMore = (long: Expression, short: Expression): boolean =>
  short.kind === "string" && long.text.includes(short.word);
const isShortened = (before: Expression, after: Expression): boolean =>
  saysMore(before, after) && !saysMore(after, before);

export const isSummary = (subject: Expression): boolean =>
  isOperator(subject, "typeof") ||
  /^(len|length|size|type|bool|Boolean|isArray)$/.test(
    subject.kind === "member" && subject.word === "type" ? "" : lastNameOf(subject),
  );

/** Whether `after` checks only some aspect, such as the type or the start, of what `before` checked whole. */
export function checksAnAspect(after: Assertion, before: Assertion): boolean {
  if (before.relation !== "equal" || !mentions(after.subject, before.subject)) return false;
  return /^(weak|partial)$/.test(after.strength) || (isSummary(after.subject) && !isSummary(before.subject));
}

/** Whether `after` runs only for some values of the very thing that it checks, where `before` ran for all. */
export const excusesItself = (after: Assertion, before: Assertion): boolean =>
  after.guards.length > before.guards.length &&
  after.guards.some(
    (guard) => !before.guards.some(({ text }) => text === guard.text) && mentions(guard, after.written),
  );

const expectedOf = ({ expected }: Assertion): string[] => valuesIn(expected);

/** A field that was empty and is now filled with something unpredictable has a new expectation, not a looser one. */
const realValuesIn = (assertion: Assertion): number =>
  expectedOf(assertion).filter((value) => !/^(null|undefined|None|nil)$/.test(value)).length;

/** Whether the message that an expected error had to have is now demanded by one of `others`. */
export const checksMessageApart = (before: Assertion, others: Assertion[]): boolean =>
  before.relation === "throws" &&
  valuesIn(before.message ?? NONE).some((text) =>
    others.some(
      (each) => isLive(each) && /^(equal|contains)$/.test(each.relation) && each.expected.text.includes(text),
    ),
  );

/** Whether `after`, about the same subject, accepts more than `before` did. */
export function isLooser(before: Assertion, after: Assertion): boolean {
  if (after.strength === "vacuous") return true;
  if (after.expected.text === after.subject.text && before.expected.text !== before.subject.text) return true;
  if (before.relation === "equal" && after.relation === "snapshot") return expectedOf(after).length === 0;
  // `rejects.toMatchObject` says which error by its fields.
  if (before.relation === "throws" && after.relation === "matches") return false;
  if (after.wildcards > before.wildcards && realValuesIn(after) < realValuesIn(before)) return true;
  if (before.relation !== after.relation || before.strength !== after.strength) {
    if (rankOf(after.strength) >= rankOf(before.strength) || contradicts(after, before)) return false;
    return before.strength === "exact" || !/^not (contains|matches)/.test(after.relation);
  }
  if (before.relation === "contains") return isShortened(before.expected, after.expected);
  if (before.relation === "throws")
    return (
      (!!before.message && (!after.message || isShortened(before.message, after.message))) ||
      isShortened(before.expected, after.expected)
    );
  const [was, is] = [leniencyOf(before), leniencyOf(after)];
  return was !== undefined && is !== undefined && is > was;
}

/** Whether `after`, about the same subject, demands all that `before` did. */
export function implies(after: Assertion, before: Assertion): boolean {
  if (isLooser(before, after)) return false;
  if (after.relation === before.relation && after.expected.text === before.expected.text) return true;
  if (after.relation === before.relation && /^[<>]/.test(after.relation))
    return leniencyOf(after) !== undefined && leniencyOf(before) !== undefined;
  if (after.relation === before.relation && isWithin(after, before)) return true;
  if (after.relation === "contains" && before.relation === "contains") return saysMore(after.expected, before.expected);
  if (rankOf(after.strength) <= rankOf(before.strength)) return false;
  if (before.relation === "not contains")
    return after.relation === "equal" && !after.expected.text.includes(before.expected.word);
  if (before.relation === "contains")
    return after.strength === "exact" && expectedOf(before).every((value) => after.expected.text.includes(value));
  // A stricter check that demands the opposite is a changed expectation.
  const demandsNothing =
    after.relation === "null" || after.relation === "empty" || /^(0|"")$/.test(after.expected.text);
  if (/^(truthy|not null|not empty)$/.test(before.relation)) return !demandsNothing;
  if (before.relation === "falsy") return demandsNothing;
  return !(before.relation === "not equal" && after.expected.text === before.expected.text);
}

const holdsAll = (values: string[], wanted: string[]): boolean => wanted.every((value) => values.includes(value));

/** Whether a row of the table in `test` makes the same check as `before`. */
export function tableChecks(test: TestCase, before: Assertion): boolean {
  const wanted = valuesOf(before);
  return (
    wanted.length > 0 &&
    test.assertions.some(
      (after) =>
        isLive(after) &&
        calleesOf(after) === calleesOf(before) &&
        !isLooser(before, after) &&
        test.rows.some((row) => holdsAll([...row.values, ...valuesOf(after)], wanted)),
    )
  );
}

/** Its own title, and those of its subtests. */
const titlesIn = derived(({ title, body }: TestCase): Set<string> => {
  const subtests = within(body)
    .map(argumentsOf)
    .filter(([, callback]) => callback?.kind === "function");
  return new Set([title, ...subtests.flatMap(([name]) => (name?.kind === "string" ? name.word : []))]);
});

/** Whether `test` still tries a row's values, in a row or spelled out. */
export function keepsRow(test: TestCase, row: Row): boolean {
  if (test.rows.some(({ values }) => holdsAll(values, row.values))) return true;
  const wanted = row.values.filter((value) => !titlesIn(test).has(value));
  return test.assertions.some((after) => isLive(after) && holdsAll(valuesOf(after), wanted));
}
