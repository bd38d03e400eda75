import { derived } from "../../derived.ts";
import { type Assertion, type Row, rankOf, type TestCase } from "./model.ts";
import { isName, isString, mentions, retokenise, unquote, valuesIn } from "./tokens.ts";

export const isLive = (assertion: Assertion): boolean => !assertion.muted && assertion.strength !== "vacuous";

export const valuesOf = derived((assertion: Assertion): string[] =>
  [assertion.subject, assertion.expected].flatMap((code) => valuesIn(retokenise(code))),
);

/** The functions that an assertion's subject calls. */
export const calleesOf = derived((assertion: Assertion): string =>
  retokenise(assertion.subject)
    .filter((token, at, all) => isName(token) && all[at + 1] === "(")
    .join(" "),
);

/** The numbers that set how near is near enough, signed so that larger is more lenient. */
function leniencyOf({ relation, expected, options, quote }: Assertion): number | undefined {
  const bound = Number(expected);
  if (/^[<>]/.test(relation) && expected && !Number.isNaN(bound)) return relation.startsWith("<") ? bound : -bound;
  const isNear = relation === "near" || /approx \(/.test(expected);
  const given = /(?:^|(?:abs|rel|delta|places|epsilon) = |within \( )(\d[\d.]*(?:e ?- ?\d+)?)/.exec(
    relation === "near" ? options : expected,
  );
  const amount = Number(given?.[1]?.replaceAll(" ", ""));
  if (!isNear || Number.isNaN(amount)) return isNear ? 0 : undefined;
  return /toBeCloseTo|places/.test(quote) ? 10 ** -amount : amount;
}

/** Whether every number near enough for `after` was near enough for `before`. */
function isWithin(after: Assertion, before: Assertion): boolean {
  const [was, is] = [leniencyOf(before), leniencyOf(after)];
  const centreOf = ({ expected }: Assertion): number =>
    Number(/^(?:[\w. ]*approx \( )?(-?[\d.]+)(?: ,|$)/.exec(expected)?.[1]);
  return was !== undefined && is !== undefined && Math.abs(centreOf(after) - centreOf(before)) + is < was;
}

/** The opposite demand is a changed expectation, and no looser than the old one. */
function contradicts(after: Assertion, before: Assertion): boolean {
  if (before.relation === "null" || before.relation === "empty")
    return !/^(falsy|either|one-of|<)/.test(after.relation);
  return after.relation === `not ${before.relation}` && after.expected === before.expected;
}

/** Whether the text that `long` expects has within it the text that `short` expects. */
const saysMore = (long: Assertion, short: Assertion): boolean =>
  isString(short.expected) && long.expected.includes(unquote(short.expected));

const SUMMARY = /^(typeof |(len|type|bool|Boolean|Array \. isArray) \( )|\. (length|size|len)( \( \))?$/;

/** Whether `after` checks only some aspect, such as the type or the start, of what `before` checked whole. */
export function checksAnAspect(after: Assertion, before: Assertion): boolean {
  if (before.relation !== "equal" || !mentions(after.subject, before.subject)) return false;
  return /^(weak|partial)$/.test(after.strength) || (SUMMARY.test(after.subject) && !SUMMARY.test(before.subject));
}

/** Whether `after` runs only for some values of the very thing that it checks, where `before` ran for all. */
export const excusesItself = (after: Assertion, before: Assertion): boolean =>
  after.guards.length > before.guards.length &&
  after.guards.some((guard) => !before.guards.includes(guard) && mentions(guard, after.written));

const WILDCARDS =
  /\b(expect \. (any|anything)|ANY|mock \. Anything|any(String|Int|Long)? \( \))(?!\w)|(?<=[(,:] )_(?= [,)}])/g;
const wildcardsIn = ({ expected }: Assertion): number => expected.match(WILDCARDS)?.length ?? 0;
const expectedOf = ({ expected }: Assertion): string[] => valuesIn(retokenise(expected));

/** A field that was empty and is now filled with something unpredictable has a new expectation, not a looser one. */
const realValuesIn = (assertion: Assertion): number =>
  expectedOf(assertion).filter((value) => !/^(null|undefined|None|nil)$/.test(value)).length;

/** Whether the message that `raises(match=…)` demanded is now demanded by one of `others`. */
export const checksMessageApart = (before: Assertion, others: Assertion[]): boolean =>
  before.relation === "throws" &&
  valuesIn(retokenise(before.options)).some((text) =>
    others.some((each) => isLive(each) && /^(equal|contains)$/.test(each.relation) && each.expected.includes(text)),
  );

/** Whether `after`, about the same subject, accepts more than `before` did. */
export function isLooser(before: Assertion, after: Assertion): boolean {
  if (after.strength === "vacuous") return true;
  if (after.expected === after.subject && before.expected !== before.subject) return true;
  if (before.relation === "equal" && after.relation === "snapshot") return expectedOf(after).length === 0;
  // `rejects.toMatchObject` says which error by its fields.
  if (before.relation === "throws" && after.relation === "matches") return false;
  if (wildcardsIn(after) > wildcardsIn(before) && realValuesIn(after) < realValuesIn(before)) return true;
  if (before.relation !== after.relation || before.strength !== after.strength) {
    if (rankOf(after.strength) >= rankOf(before.strength) || contradicts(after, before)) return false;
    return before.strength === "exact" || !/^not (contains|matches)/.test(after.relation);
  }
  if (before.relation === "contains") return saysMore(before, after) && !saysMore(after, before);
  if (before.relation === "throws")
    return (/^match =/.test(before.options) && !after.options) || (saysMore(before, after) && !saysMore(after, before));
  const [was, is] = [leniencyOf(before), leniencyOf(after)];
  return was !== undefined && is !== undefined && is > was;
}

/** Whether `after`, about the same subject, demands all that `before` did. */
export function implies(after: Assertion, before: Assertion): boolean {
  if (isLooser(before, after)) return false;
  if (after.relation === before.relation && after.expected === before.expected) return true;
  if (after.relation === before.relation && /^[<>]/.test(after.relation))
    return leniencyOf(after) !== undefined && leniencyOf(before) !== undefined;
  if (after.relation === before.relation && isWithin(after, before)) return true;
  if (after.relation === "contains" && before.relation === "contains") return saysMore(after, before);
  if (rankOf(after.strength) <= rankOf(before.strength)) return false;
  if (before.relation === "not contains")
    return after.relation === "equal" && !after.expected.includes(before.expected.slice(1, -1));
  if (before.relation === "contains")
    return after.strength === "exact" && expectedOf(before).every((value) => after.expected.includes(value));
  // A stricter check that demands the opposite is a changed expectation.
  const demandsNothing = after.relation === "null" || after.relation === "empty" || /^(0|"")$/.test(after.expected);
  if (/^(truthy|not null|not empty)$/.test(before.relation)) return !demandsNothing;
  if (before.relation === "falsy") return demandsNothing;
  return !(before.relation === "not equal" && after.expected === before.expected);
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

/** Whether `test` still tries a row's values, in a row or spelled out. */
export function keepsRow(test: TestCase, row: Row): boolean {
  if (test.rows.some(({ values }) => holdsAll(values, row.values))) return true;
  const isTitle = (value: string): boolean => value === test.title || test.body.includes(`. Run ( "${value}"`);
  const wanted = row.values.filter((value) => !isTitle(value));
  return test.assertions.some((after) => isLive(after) && holdsAll(valuesOf(after), wanted));
}
