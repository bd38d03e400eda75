import { truthOf } from "./constants.ts";
import type { Strength } from "./model.ts";
import { chainOf, isName, split, type Tokens, unwrap } from "./tokens.ts";

/** An assertion as read from one expression, before its surroundings are known. */
export interface Check {
  subject: Tokens;
  relation: string;
  expected: Tokens;
  options: Tokens;
}

const OPPOSITE_PAIRS = [
  ["<", ">="],
  [">", "<="],
  ["truthy", "falsy"],
] as const;
const OPPOSITES = new Map<string, string>(
  OPPOSITE_PAIRS.flatMap(([a, b]) => [
    [a, b],
    [b, a],
  ]),
);
const MIRRORED = new Map([
  ["<", ">"],
  [">", "<"],
  ["<=", ">="],
  [">=", "<="],
  ["equal", "equal"],
  ["near", "near"],
]);
const OPERATORS = Object.entries({
  "==": "equal",
  "!=": "not equal",
  is: "equal",
  "<=": "<=",
  ">=": ">=",
  "<": "<",
  ">": ">",
  in: "in",
  instanceof: "type",
});
const NOTHING = /^(null|undefined|None|nil)$/;
const ANY_ERROR = /^(|Error|Exception|BaseException|(Runtime)?Exception \. class|Throwable \. class)$/;
const WILDCARD = /^(expect \. (any|anything) \(|(mock \. )?ANY$)/;
const APPROXIMATE = /^((pytest \. )?approx|expect \. \w+) \(/;
const SIZE = /^len \(|\. (length|size|len|count)( \( \))?$/;
const EQUALITY_CALL = /^(DeepEqual|Equal|equals|isDeepStrictEqual)$/;
const CONTAINMENT_CALL = /^(contains|includes)$/i;

export const negate = (relation: string): string =>
  OPPOSITES.get(relation) ?? (relation.startsWith("not ") ? relation.slice(4) : `not ${relation}`);

const isValue = (tokens: Tokens): boolean => !tokens.some(isName);
const isList = (tokens: Tokens): boolean => /^[([{]/.test(tokens[0] ?? "") && /^[)\]}]/.test(tokens.at(-1) ?? "");
const looksExpected = (tokens: Tokens): boolean =>
  isValue(tokens) || tokens.some((token) => /^(want|expected)/i.test(token));

/** Builds a check in its one normal form, whichever way round it was written. */
export function checkOf(subject: Tokens, relation: string, expected: Tokens = [], options: Tokens = []): Check {
  const negated = relation.startsWith("not ");
  const plain = negated ? relation.slice(4) : relation;
  const signed = (name: string): string => (negated ? negate(name) : name);
  if (plain === "in") return checkOf(expected, signed("contains"), subject);
  if (plain === "contains" && isList(subject) && !isValue(expected))
    return checkOf(expected, signed("one-of"), subject);
  const mirrored = MIRRORED.get(plain);
  if (mirrored && expected.length > 0 && looksExpected(subject) && !looksExpected(expected)) {
    return checkOf(expected, signed(mirrored), subject, options);
  }
  const value = expected.join(" ");
  if (relation === "equal" && /^snapshot( \(.*\))?$/.test(value))
    return { subject, relation: "snapshot", expected, options };
  if (plain === "equal" && NOTHING.test(value)) return checkOf(subject, signed("null"));
  if (relation === "equal" && /^(true|false)$/.test(value))
    return checkOf(subject, value === "true" ? "truthy" : "falsy");
  return { subject, relation, expected, options };
}

/** What it takes for a condition to be true, or false: one check for each part that must hold. */
export function checksOfCondition(condition: Tokens, holds = true, depth = 0): Check[] {
  const tokens = unwrap(unwrap(condition));
  const whole = [checkOf(tokens, holds ? "truthy" : "falsy")];
  if (depth > 8 || truthOf(tokens) !== undefined) return whole;
  const alternatives = split(tokens, "||");
  const parts = alternatives.length > 1 ? alternatives : split(tokens, "&&");
  if (parts.length > 1) {
    const checks = parts.flatMap((part) => checksOfCondition(part, holds, depth + 1));
    const allMustHold = holds !== alternatives.length > 1;
    return allMustHold ? checks : [checkOf(checks[0]?.subject ?? tokens, "either", tokens)];
  }
  if (tokens[0] === "not") return checksOfCondition(tokens.slice(1), !holds, depth + 1);
  const compared = comparisonIn(tokens);
  if (compared)
    return [checkOf(compared.subject, holds ? compared.relation : negate(compared.relation), compared.expected)];
  return tokens[0] === "!" ? checksOfCondition(tokens.slice(1), !holds, depth + 1) : whole;
}

function comparisonIn(tokens: Tokens): Omit<Check, "options"> | null {
  for (const [operator, relation] of OPERATORS) {
    const [left, right, more] = split(tokens, operator);
    if (!left || !right || more) continue;
    if (left.at(-1) === "not") return { subject: left.slice(0, -1), relation: negate(relation), expected: right };
    if (right[0] === "not") return { subject: left, relation: negate(relation), expected: right.slice(1) };
    return { subject: left, relation, expected: right };
  }
  return tokens[0] === "!" ? null : comparingCall(tokens);
}

function comparingCall(tokens: Tokens): Omit<Check, "options"> | null {
  const [list = [], method = []] = split(tokens, ".");
  if (isList(list) && CONTAINMENT_CALL.test(method[0] ?? ""))
    return { subject: list, relation: "contains", expected: unwrap(method.slice(1)) };
  const { name = "", args } = chainOf(tokens).at(-1) ?? {};
  const [first, second] = args ?? [];
  if (!first) return null;
  if (name === "isinstance") return { subject: first, relation: "type", expected: second ?? [] };
  if (!EQUALITY_CALL.test(name) && !CONTAINMENT_CALL.test(name)) return null;
  const relation = EQUALITY_CALL.test(name) ? "equal" : "contains";
  if (second) return { subject: first, relation, expected: second };
  return { subject: tokens.slice(0, tokens.lastIndexOf(name) - 1), relation, expected: first };
}

function cannotFail({ subject, relation, expected }: Check): boolean {
  const value = expected.join(" ");
  if (relation === "truthy" || relation === "falsy") return truthOf(subject) === (relation === "truthy");
  if (relation === "equal") return subject.join(" ") === value && (isValue(subject) || !subject.includes("("));
  if (relation === "contains") return value === '""';
  if (relation === "not null") return isValue(subject);
  return SIZE.test(subject.join(" ")) && [">= 0", "> -1"].includes(`${relation} ${value}`);
}

export function strengthOf(check: Check): Strength {
  const { relation } = check;
  const value = check.expected.join(" ");
  if (cannotFail(check)) return "vacuous";
  if (relation === "equal" && WILDCARD.test(value)) return "weak";
  if (relation === "equal") return APPROXIMATE.test(value) ? "partial" : "exact";
  if (relation === "throws") return ANY_ERROR.test(value) ? "weak" : "exact";
  if (["null", "empty", "called-with", "snapshot"].includes(relation)) return "exact";
  return /^(not |truthy|falsy|either|type|called$)/.test(relation) ? "weak" : "partial";
}
