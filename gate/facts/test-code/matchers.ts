import { type Check, checkOf, checksOfCondition, negate } from "./checks.ts";
import { chainOf, isNumber, isString, type Link, type Tokens } from "./tokens.ts";

/** The libraries' words for each relation, in lower case and without `assert`, `to`, `be`, `is` or `have`. */
const SPELLINGS: Record<string, string> = {
  equal:
    "|eq|eql|same(as)?|strictsame|(deep|strict|deepstrict|dict|list|tuple|set|sequence|multiline|array|iterable)?equals?(to|values)?|exactly|containsexactly|jsoneq",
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
  throws: "throws?(error|exactly|async)?|raises(regex)?|rejects|panics",
  length: "len|length(of)?|size",
  called: "called",
  "called-with": "called(once)?with",
  snapshot: "(match(inline|file)?|debug|display|json|yaml)?snapshot",
};
const RELATIONS = Object.entries(SPELLINGS).map(([relation, words]) => ({
  relation,
  words: new RegExp(`^(${words})$`),
}));
const FILLER = /^(debug_|prop_)?(assert_?)?(to(?=[A-Z]))?(Be(?![a-z])|Have(Been)?|[iI]s(?![a-z])|has(?=[A-Z]))?/;
const NEGATION = /^(does)?not(?!hing)/;
const FLUENT_START = /^(expect|expectTypeOf|assertThat\w*|assert_that)$/;
const LIBRARY = /^(assert|require|t|tap|Assert|Assertions)$/;
const NOT_A_CHECK =
  /^(test|run|skip\w*|todo|only|plan|end|log\w*|comment|diagnostic|mock|before\w*|after\w*|teardown|new|resolve|helper|parallel|cleanup|tempdir|setenv|chdir|name|context|errorf|fatalf?)$/i;
const OWN_HELPER = /^_?(assert|expect|check|verify|require|must|ensure|validate)([A-Z_]|$)/;
const TEST_HANDLE = /^(t|tb|s \. T \( \))$/;

/** How the text of a call that may assert starts. */
export const ASSERTING_CALL =
  /^(\w+(\(\))?(\.|::))*_?((debug_|prop_)?assert|expect|check|verify|require|must|ensure|validate|raises|warns|fail)|^(t|tap|snaps|cupaloy)\.|\.should\./;

function relationOf(name: string): string | undefined {
  const word = name.replace(FILLER, "").replaceAll("_", "").toLowerCase();
  const relation = RELATIONS.find(({ words }) => words.test(word.replace(NEGATION, "")))?.relation;
  return relation && NEGATION.test(word) ? negate(relation) : relation;
}

function checksOf(relation: string, [subject = [], expected = [], ...options]: Tokens[]): Check[] {
  // insta takes a name first, and the recorded text after an `@`.
  if (relation === "snapshot" && isString(subject[0] ?? "") && expected.length > 0)
    return [checkOf(expected, relation)];
  if (relation === "truthy" || relation === "falsy") return checksOfCondition(subject, relation === "truthy");
  if (relation === "length") return [checkOf([...subject, ".", "length"], "equal", expected)];
  if (/null|empty/.test(relation)) return [checkOf(subject, relation)];
  if (!relation.endsWith("throws")) return [checkOf(subject, relation, expected, options.flat())];
  const errorFirst = /(Error|Exception|Throwable)( \. class)?$/.test(subject.join(" "));
  const [call, error] = errorFirst ? [expected, subject] : [subject, expected];
  return [
    checkOf(
      call.slice(call.findIndex((token) => token === "=>" || token === "->") + 1),
      relation,
      error,
      options.flat(),
    ),
  ];
}

/** JUnit 4 puts the message first and a tolerance last; JUnit and testify put the expected value before the subject. */
function inUsualOrder(name: string, relation: string, given: Tokens[], isTestify: boolean): [string, Tokens[]] {
  const arity = /truthy|falsy|null/.test(relation) ? 1 : 2;
  const [[first = ""] = [], [last = ""] = []] = [given[0], given.at(-1)];
  const messageFirst =
    /^assert[A-Z]/.test(name) &&
    given.length > arity &&
    isString(first) &&
    !isString(last) &&
    last !== "(" &&
    last !== "msg";
  const args = messageFirst ? given.slice(1) : given;
  if (relation !== "equal" || !(isTestify || name.endsWith("Equals"))) return [relation, args];
  const [expected = [], subject = [], ...options] = args;
  return [isNumber(options[0]?.[0] ?? "") ? "near" : relation, [subject, expected, ...options]];
}

/** `expect(x).not.toBe(y)`, `expect(x).to.be.true`, `assertThat(x).isEqualTo(y).hasSize(2)`. */
function fluentChecks(subject: Tokens, links: Link[]): Check[] {
  const negated = links.some((link) => link.name === "not");
  const matchers = links.filter(
    (link, at) => (link.args || at === links.length - 1) && !/^(as|describedAs)$/.test(link.name),
  );
  return matchers.flatMap(({ name, args }) => {
    const relation = relationOf(name) ?? name;
    // Jest's matchers check nothing until they are called.
    if (!args && /^to[A-Z]/.test(name)) return [];
    const values = relation === "called-with" ? [(args ?? []).flat()] : (args ?? []);
    return checksOf(negated ? negate(relation) : relation, [subject, ...values]);
  });
}

/** `assertThat(x, is(not(equalTo(y))))`, where a bare value means equality. */
function hamcrestChecks(subject: Tokens, matcher: Tokens, negated = false): Check[] {
  const { name = "", args } = chainOf(matcher).at(-1) ?? {};
  if (args && (name === "is" || name === "not"))
    return hamcrestChecks(subject, args[0] ?? [], negated !== (name === "not"));
  const named = args ? relationOf(name.replace(/(Value|String)$/, "")) : undefined;
  const relation = named ?? "equal";
  return checksOf(negated ? negate(relation) : relation, [subject, ...(named ? (args ?? []) : [matcher])]);
}

/** The checks that a call makes, in any assertion library of the five languages. */
export function checksOfCall(tokens: Tokens): Check[] {
  const should = tokens.indexOf("should");
  if (should > 1 && tokens[should + 1] === ".")
    return fluentChecks(tokens.slice(0, should - 1), chainOf(tokens.slice(should + 1)));
  const links = chainOf(tokens);
  const start = links.findIndex((link) => link.args);
  const { name = "", args: given } = links[start] ?? {};
  if (!given) return [];
  const owners = links.slice(0, start).map((link) => link.name);
  const args = TEST_HANDLE.test(given[0]?.join(" ") ?? "") ? given.slice(1) : given;
  if (name === "assertThat" && args.length > 1) return hamcrestChecks(args.at(-2) ?? [], args.at(-1) ?? []);
  if (FLUENT_START.test(name === "soft" ? (owners[0] ?? "") : name))
    return fluentChecks(args[0] ?? [], links.slice(start + 1));
  // `console.assert` only prints.
  if (/^(debug_|prop_)?assert$/.test(name)) return owners[0] === "console" ? [] : checksOfCondition(args[0] ?? []);
  if (/^(snaps|cupaloy|Approvals)$/.test(owners[0] ?? "")) return [checkOf(args[0] ?? [], "snapshot")];
  if (name === "raises") return [checkOf([], "throws", args[0], args.slice(1).flat())];
  const inLibrary = owners.some((owner) => LIBRARY.test(owner)) && !NOT_A_CHECK.test(name);
  const relation = inLibrary || /^(debug_|prop_)?assert/.test(name) ? relationOf(name) : undefined;
  if (relation?.includes("called")) return [checkOf(owners, relation, given.flat())];
  if (relation) return checksOf(...inUsualOrder(name, relation, args, args !== given));
  const isOwnHelper = OWN_HELPER.test(name) && (owners.length === 0 || name.startsWith("assert"));
  const isCheck = inLibrary || isOwnHelper || /^(fail|warns)$/.test(name);
  return isCheck && name !== "require" ? [checkOf(args[0] ?? owners, name, args.slice(1).flat())] : [];
}
