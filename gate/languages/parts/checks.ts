import {
  chainOf,
  type Expression,
  type Link,
  listOf,
  memberOf,
  NONE,
  numberOf,
  statementsOf,
  within,
} from "../../syntax/expressions.ts";

/** What one assertion demands, as its library spells it. */
export interface Check {
  subject: Expression;
  /** A key of `SPELLINGS`, with `not ` before it if negated, or the library's own word for any other. */
  relation: string;
  expected: Expression;
  /** The arguments after the expected value, such as a message. */
  options: Expression[];
  /** For `throws`: text that the error must have in its message. */
  message?: Expression;
  /** For `near`: how far off the subject may be. */
  tolerance?: number;
  /** Only a name or a `throw` suggests that it is an assertion. */
  isGuess?: boolean;
}

/** The libraries' words for each relation, in lower case and without `assert`, `to`, `be`, `is` or `have`. */
const SPELLINGS: Record<string, string> = {
  equal:
    "|eq|eql|same(as)?|strictsame|(deep|strict|deepstrict|dict|list|tuple|set|sequence|multiline|array|iterable|content)?equals?(to|values)?|exactly|containsexactly|jsoneq",
  "not equal": "ne",
  truthy: "ok|true|truthy",
  falsy: "false|falsy",
  null: "null|nil|none|undefined|noerror|iferror",
  "not null": "defined|exists?|error|present",
  empty: "empty",
  in: "in",
  "one-of": "oneof",
  contains: "contains?|includes?|containequal",
  matches: "match(es|object)?|regexp?|like|partialdeepstrictequal",
  near: "closeto|almostequals?|indelta|inepsilon|approximately|(relative|absdiff)eq",
  ">": "greater(than)?|above|gt",
  ">=": "greater(than)?(or)?equal(to)?|least|gte",
  "<": "less(than)?|below|lt",
  "<=": "less(than)?(or)?equal(to)?|most|lte",
  type: "instance(of)?|type(of)?|an?",
  throws: "throws?(error|exactly|async)?|raises(regex)?|rejects|panics|fails(with)?",
  length: "len|length(of)?|size",
  called: "called",
  "called-with": "called(once)?with",
  snapshot: "(match(inline|file)?|debug|display|json|yaml)?snapshot",
};
const RELATIONS = Object.entries(SPELLINGS).map(([relation, words]) => ({
  relation,
  words: new RegExp(`^(${words})$`),
}));
const FILLER = /^(assert_?)?(to(?=[A-Z]))?(Be(?![a-z])|Have(Been)?|[iI]s(?![a-z])|has(?=[A-Z]))?/;
const NEGATION = /^(does)?not(?!hing)/;
const OPPOSITES = new Map(
  Object.entries({ "<": ">=", ">=": "<", ">": "<=", "<=": ">", truthy: "falsy", falsy: "truthy" }),
);

export const negate = (relation: string): string =>
  OPPOSITES.get(relation) ?? (relation.startsWith("not ") ? relation.slice(4) : `not ${relation}`);

export function relationOf(name: string): string | undefined {
  const word = name.replace(FILLER, "").replaceAll("_", "").toLowerCase();
  const relation = RELATIONS.find(({ words }) => words.test(word.replace(NEGATION, "")))?.relation;
  return relation && NEGATION.test(word) ? negate(relation) : relation;
}

/** Several values as one. */
export const together = (values: Expression[]): Expression =>
  values.length > 1 ? listOf(values) : (values[0] ?? NONE);

/** A check from arguments in the usual order: the subject, the expected value, then options. */
export function check(relation: string, [subject = NONE, ...rest]: Expression[]): Check {
  if (/(truthy|falsy|null|empty)$/.test(relation)) return { subject, relation, expected: NONE, options: rest };
  const [expected = NONE, ...options] = rest;
  if (relation === "length") return check("equal", [memberOf(subject, "length"), ...rest]);
  if (relation === "near") {
    const tolerance = options.flatMap((each) => within(each).map(numberOf)).find(Number.isFinite) ?? 0;
    return { subject, relation, expected, options, tolerance };
  }
  if (!relation.endsWith("throws")) return { subject, relation, expected, options };
  const isErrorFirst = subject.kind !== "call" && /(Error|Exception|Throwable)$/.test(subject.word);
  const [code, error] = isErrorFirst ? [expected, subject] : [subject, expected];
  const body = code.kind === "function" ? (code.parts.at(-1) ?? NONE) : code;
  return { subject: together(statementsOf(body)), relation, expected: error, options };
}

/** The same for a library that puts the expected value first in an equality, and a tolerance after the subject. */
export function checkExpectedFirst(relation: string, args: Expression[]): Check {
  if (relation !== "equal") return check(relation, args);
  const [expected = NONE, subject = NONE, ...options] = args;
  return check(Number.isFinite(numberOf(options[0] ?? NONE)) ? "near" : relation, [subject, expected, ...options]);
}

/** The matchers after a subject, as in `.not.toBe(y)`, `.to.be.true` or `.isEqualTo(y).hasSize(2)`. */
export function fluentChecks(subject: Expression, links: Link[]): Check[] {
  const isNegated = links.some(({ name }) => name === "not");
  return links
    .filter(({ args }, at) => args || at === links.length - 1)
    .map(({ name, args = [] }) => {
      const known = relationOf(name);
      const relation = known ?? name;
      // These expect all their arguments, where others take a message or a tolerance after the first.
      const values = !known || known === "called-with" || name === "containsExactly" ? [together(args)] : args;
      return check(isNegated ? negate(relation) : relation, [subject, ...values]);
    });
}

/** The first call of a chain, with the names before it and the links after it. */
export interface Call extends Required<Link> {
  owners: string[];
  after: Link[];
}

export function firstCallOf(expression: Expression): Call | undefined {
  const links = chainOf(expression);
  const at = links.findIndex(({ args }) => args);
  const link = links[at];
  return (
    link?.args && {
      ...link,
      args: link.args,
      owners: links.slice(0, at).map(({ name }) => name),
      after: links.slice(at + 1),
    }
  );
}

/** A call that is known to assert, though not what. */
export const unknownCheck = ({ name, args: [subject, ...rest], owner }: Call): Check => ({
  subject: subject ?? owner,
  relation: name,
  expected: together(rest),
  options: [],
});

export const isAssertingName = (name: string): boolean =>
  /^_?(assert|expect|check|verify|require|must|ensure|validate)([A-Z_]|$)/.test(name);

/** A helper from another file that is named like an assertion, such as `checkTotals(…)`. */
export function checksByName(call: Call): Check[] {
  const { name, owners } = call;
  const isCheck = name === "fail" || (isAssertingName(name) && (owners.length === 0 || name.startsWith("assert")));
  return isCheck ? [{ ...unknownCheck(call), isGuess: !/^_?(assert|expect|require)/.test(name) }] : [];
}
