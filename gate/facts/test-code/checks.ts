import { type Check, check, negate } from "../../languages/parts/checks.ts";
import type { Tests } from "../../languages/parts/tests.ts";
import { argumentsOf, calleeOf, type Expression, isOperator, NONE, truthOf, within } from "../../syntax/expressions.ts";
import type { Strength } from "./model.ts";

const table = (entries: Record<string, string>) => new Map(Object.entries(entries));
const MIRRORED = table({ "<": ">", ">": "<", "<=": ">=", ">=": "<=", equal: "equal", near: "near" });
const OPERATORS = table({
  ...{ "==": "equal", "!=": "not equal", is: "equal", "is not": "not equal", in: "in", "not in": "not in" },
  ...{ "<=": "<=", ">=": ">=", "<": "<", ">": ">", instanceof: "type" },
});
const COMPARING_CALLS = table({
  ...{ DeepEqual: "equal", Equal: "equal", equals: "equal", isDeepStrictEqual: "equal", isinstance: "type" },
  ...{ contains: "contains", Contains: "contains", includes: "contains" },
});
const NOTHING = /^(null|undefined|None|nil)$/;
const ANY_ERROR = /^(|Error|Exception|BaseException|RuntimeException|Throwable)$/;

/** Whether it is made of literals alone. */
export const isValue = (expression: Expression): boolean => !within(expression).some(({ kind }) => kind === "name");

const looksExpected = (expression: Expression): boolean =>
  isValue(expression) ||
  within(expression).some(({ kind, word }) => kind !== "string" && /^(want|expected)/i.test(word));

/** The name of the function or the member that gives its value. */
export const lastNameOf = (expression: Expression): string =>
  expression.kind === "member" ? expression.word : calleeOf(expression).word;

/** A check in its one normal form, whichever way round it was written. A condition gives one for each part that must hold. */
export function normalised(given: Check): Check[] {
  const { subject, relation, expected } = given;
  if (relation === "truthy" || relation === "falsy")
    return checksOfCondition(subject, relation === "truthy", given.options);
  const isNegated = relation.startsWith("not ");
  const plain = isNegated ? relation.slice(4) : relation;
  const signed = (name: string): string => (isNegated ? negate(name) : name);
  const swapped = (name: string) =>
    normalised({ ...given, subject: expected, relation: signed(name), expected: subject });
  if (plain === "in") return swapped("contains");
  if (plain === "contains" && subject.kind === "list" && !isValue(expected)) return swapped("one-of");
  const mirrored = MIRRORED.get(plain);
  if (mirrored && expected !== NONE && looksExpected(subject) && !looksExpected(expected)) return swapped(mirrored);
  if (plain === "equal" && NOTHING.test(expected.text)) return [check(signed("null"), [subject])];
  if (relation === "equal" && /^(true|false)$/.test(expected.text))
    return [check(expected.text === "true" ? "truthy" : "falsy", [subject])];
  return [given];
}

/** What it takes for a condition to be true, or false. */
export function checksOfCondition(condition: Expression, holds = true, options: Expression[] = []): Check[] {
  const whole = [check(holds ? "truthy" : "falsy", [condition, ...options])];
  if (truthOf(condition) !== undefined) return whole;
  if (isOperator(condition, "!")) return checksOfCondition(condition.parts[0] ?? NONE, !holds);
  if (isOperator(condition, "&&", "||")) {
    const checks = condition.parts.flatMap((part) => checksOfCondition(part, holds));
    return holds === (condition.word === "&&")
      ? checks
      : [check("either", [checks[0]?.subject ?? condition, condition])];
  }
  const isCall = condition.kind === "call";
  const relation = isCall
    ? COMPARING_CALLS.get(calleeOf(condition).word)
    : condition.kind === "operator" && OPERATORS.get(condition.word);
  // A method compares its owner with its argument, and a function its two arguments.
  const operands = isCall ? [...calleeOf(condition).parts, ...argumentsOf(condition)].slice(-2) : condition.parts;
  return relation && operands.length === 2 ? normalised(check(holds ? relation : negate(relation), operands)) : whole;
}

export function cannotFail({ subject, relation, expected }: Check): boolean {
  if (relation === "truthy" || relation === "falsy") return truthOf(subject) === (relation === "truthy");
  if (relation === "equal")
    return subject.text === expected.text && !within(subject).some(({ kind }) => kind === "call");
  if (relation === "contains") return expected.text === '""';
  if (relation === "not null") return isValue(subject);
  return (
    /^(length|size|len|count)$/.test(lastNameOf(subject)) && [">= 0", "> -1"].includes(`${relation} ${expected.text}`)
  );
}

export const isWildcard = (value: Expression, { wildcards }: Tests): boolean =>
  (value.kind === "name" || value.kind === "member") && wildcards?.test(value.text) === true;

export function strengthOf(given: Check, spelling: Tests): Strength {
  const { relation, expected } = given;
  if (cannotFail(given)) return "vacuous";
  if (relation === "equal")
    return isWildcard(expected, spelling) || isWildcard(calleeOf(expected), spelling) ? "weak" : "exact";
  if (relation === "throws") return ANY_ERROR.test(expected.text) ? "weak" : "exact";
  if (["null", "empty", "called-with", "snapshot"].includes(relation)) return "exact";
  return /^(not |truthy|falsy|either|type|called$)/.test(relation) ? "weak" : "partial";
}
