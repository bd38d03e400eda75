import type { Syntax } from "../../syntax/expression-reader.ts";
import {
  argumentsOf,
  calleeOf,
  chainOf,
  type Expression,
  NONE,
  named,
  numberOf,
  substitute,
  valueAt,
  within,
} from "../../syntax/expressions.ts";
import type { SyntaxNode } from "../../syntax/nodes.ts";
import { field, shaped } from "../../syntax/query-rules.ts";
import {
  type Check,
  check,
  checksByName,
  firstCallOf,
  fluentChecks,
  relationOf,
  together,
  unknownCheck,
} from "../parts/checks.ts";
import { declaredBy, FUNCTION, type Mark, type TestSource, type Tests, titleOf } from "../parts/tests.ts";
import { FUNCTION_KINDS, grammar } from "./grammar.ts";

const syntax: Syntax = {
  shapes: {
    ignored: "comment line_continuation pass_statement",
    group: "argument_list parenthesized_expression expression_statement else_clause decorator with_clause with_item",
    string: "string",
    call: "call",
    member: "attribute",
    index: "subscript",
    operator: "comparison_operator boolean_operator not_operator binary_operator unary_operator",
    pair: "pair keyword_argument",
    list: "list tuple set dictionary expression_list pattern_list parameters",
    block: "block module",
    binding: "assignment augmented_assignment",
    if: "if_statement elif_clause while_statement",
    loop: "for_statement",
    function: FUNCTION_KINDS,
    case: "except_clause case_clause conditional_expression",
    try: "try_statement",
    return: "return_statement",
    throw: "raise_statement",
    assert: "assert_statement",
  },
  special: { await: (node, read) => read(node.namedChildren().at(-1)) },
};

const FIXTURE = { kind: "decorated_definition", has: { kind: "decorator", regex: String.raw`^@[\w.]*fixture` } };
const TEST = shaped("function_definition", { ...FUNCTION, name: { pattern: "$NAME", regex: "^test" } });
const NO_TEST = { any: [{ kind: "function_definition function_definition" }, { inside: FIXTURE }] };
const CAUGHT = { kind: "identifier", regex: "^(AssertionError|Exception|BaseException)$" };
const BARE_HANDLER = { not: { follows: { stopBy: "end", pattern: "$TYPE", not: { kind: "comment" } } } } as const;
const BROAD_HANDLER = {
  follows: { stopBy: "end" as const, any: [CAUGHT, { has: { ...CAUGHT, stopBy: "end" as const } }] },
};
const SUPPRESSES = [
  shaped("call", { function: /\bsuppress$/, arguments: { has: CAUGHT } }),
  shaped("call", { function: /\b(raises|assertRaises)$/, arguments: { has: { regex: "^AssertionError$" } } }),
];
const SKIPS = [
  shaped("call", { function: /^(pytest\.(skip|xfail)|self\.skipTest)$/ }),
  // Anywhere else, a bare `skip(…)` is unittest's, which makes a decorator.
  shaped("expression_statement > call", { function: /^(skip|xfail)$/ }),
  { kind: "raise_statement", has: { stopBy: "end" as const, kind: "identifier", regex: "^SkipTest$" } },
];

const declared = declaredBy(
  grammar.query({
    rule: { any: [shaped("class_definition", { name: "$NAME" }), { ...TEST, not: NO_TEST }] },
    matches: ["async def test_a(): pass"],
    ignores: ["@pytest.fixture\ndef test_data(): pass", "def a():\n  def test_a(): pass"],
  }),
);

const decorators = grammar.query({
  rule: { kind: "decorator", inside: field("definition", { pattern: "$SCOPE", ...field("name", "$NAME") }) },
  matches: ["@skip\nclass A: pass"],
  ignores: ["a = b @ skip"],
});

const marksOfAll = grammar.query({
  rule: { kind: "assignment", any: [field("left", /^pytestmark$/), { pattern: "__test__ = False" }] },
  matches: ["pytestmark = [a]", "__test__ = False"],
  ignores: ["__test__ = True"],
});

const renamedMarks = grammar.query({
  rule: shaped("aliased_import", { name: { pattern: "$NAME", regex: "^(skip|expectedFailure)$" }, alias: "$ALIAS" }),
  matches: ["from unittest import skip as later"],
  ignores: ["from unittest import mock as skip"],
});

const decoratorsOf = (definition: SyntaxNode): SyntaxNode[] => {
  const parent = definition.parent();
  return parent?.kind() === "decorated_definition"
    ? parent.children().filter((node) => node.kind() === "decorator")
    : [];
};

/** Whether a mark such as `pytest.mark.skipif(True)`, or one in a list, switches its test off in all circumstances. */
function switchesOff(mark: Expression, file: TestSource): boolean {
  if (mark.kind === "list") return mark.parts.some((each) => switchesOff(each, file));
  const { name = "", args = [] } = chainOf(mark).findLast((link) => link.name) ?? {};
  if (name === "skip" || name === "expectedFailure") return true;
  const given = valueAt(args, "condition") ?? args.find(({ kind }) => kind !== "pair");
  if (name === "skipUnless") return file.truth(given ?? NONE) === false;
  if (!/^(skipif|skipIf|xfail)$/.test(name)) return false;
  // pytest evaluates a condition that is given as a string.
  const condition =
    given?.kind === "string" && name !== "skipIf" ? file.read(grammar.parse(given.word).child(0)) : given;
  return !condition || file.truth(condition) === true;
}

function marks(file: TestSource): Mark[] {
  const { root, read } = file;
  const renamed = new Map(
    renamedMarks.findAll(root).map((each) => [each.getMatch("ALIAS")?.text(), named(titleOf(each))]),
  );
  const isOff = (mark: Expression) =>
    switchesOff(
      substitute(mark, (name) => renamed.get(name) ?? file.constant(name)),
      file,
    );
  const onDefinitions = decorators.findAll(root).flatMap((node) => {
    const mark = read(node);
    const rowMarks = within(mark).flatMap((each) => valueAt([each], "marks") ?? []);
    const off = calleeOf(mark).word === "parametrize" ? rowMarks.filter(isOff) : [mark].filter(isOff);
    return off.map(() => ({ node, title: titleOf(node), scope: node.getMatch("SCOPE") ?? node }));
  });
  const onAll = marksOfAll.findAll(root).flatMap((node) => {
    const [name, value = NONE] = read(node).parts;
    const owner = node.ancestors().find((each) => each.kind() === "class_definition");
    const applies = (name?.word === "__test__" || isOff(value)) && !file.isConditional(node);
    return applies ? [{ node, title: owner?.field("name")?.text() ?? "", scope: owner ?? root }] : [];
  });
  return [...onDefinitions, ...onAll];
}

/** `raises(Error, match=…)`, with the code that must raise. */
function raising(call: Expression, code: Expression | undefined): Check[] {
  const name = calleeOf(call).word;
  if (!/^(raises|assertRaises(Regex)?)$/.test(name)) return [];
  const [error = NONE, ...rest] = argumentsOf(call);
  const text = name.endsWith("Regex") ? rest.shift() : valueAt(rest, "match");
  const subject = code ?? together(rest.filter(({ kind }) => kind !== "pair"));
  return subject === NONE ? [] : [{ ...check("throws", [subject]), expected: error, ...(text && { message: text }) }];
}

function checksOf(expression: Expression): Check[] {
  if (expression.word === "with_statement") {
    const items = expression.parts
      .slice(0, -1)
      .map((item) => (item.word === "as_pattern" ? (item.parts[0] ?? NONE) : item));
    return items.flatMap((item) => raising(item, expression.parts.at(-1)));
  }
  const call = firstCallOf(expression);
  if (!call) return [];
  const { name, args, owner } = call;
  if (/^(raises|assertRaises(Regex)?)$/.test(name)) return raising(expression, undefined);
  if (/^(expect|assert_that)$/.test(name)) return fluentChecks(args[0] ?? NONE, call.after);
  const relation = name.startsWith("assert") ? relationOf(name) : undefined;
  if (!relation) return name === "warns" ? [unknownCheck(call)] : checksByName(call);
  if (relation.includes("called")) return [check(relation, [owner, together(args)])];
  const places = numberOf(valueAt(args, "places") ?? args[2] ?? NONE);
  const hasPlaces = /^assertAlmostEquals?$/.test(name) && !valueAt(args, "delta");
  return [{ ...check(relation, args), ...(hasPlaces && { tolerance: 10 ** -(Number.isNaN(places) ? 7 : places) }) }];
}

export const tests: Tests = {
  syntax,
  declarations: (file) => declared(file).map((each) => ({ ...each, attributes: decoratorsOf(each.node) })),
  functions: grammar.query({
    rule: shaped("function_definition", FUNCTION),
    matches: ["def same(a, b): pass"],
    ignores: ["same = lambda a: a"],
  }),

  checksOf,
  restate(given) {
    const { subject, relation, expected } = given;
    if (relation !== "equal") return given;
    if (expected.text === "snapshot" || calleeOf(expected).text === "snapshot")
      return { ...given, relation: "snapshot" };
    if (calleeOf(expected).word !== "approx") return given;
    const near = check("near", [subject, ...argumentsOf(expected)]);
    return near.options.length > 0 ? near : { ...near, tolerance: 1e-6 };
  },
  fails: /^(\w+\.)*fail$/,
  wildcards: /^(mock\.)?ANY$/,
  prints: /^print$/,
  makesMock: /Mock$/,
  unfinished: (statement) =>
    (statement.kind === "member" && statement.word.startsWith("assert_")) ||
    /^called_(once_)?with$/.test(calleeOf(statement).word)
      ? "never makes its mock's check"
      : undefined,

  tables: ({ attributes = [] }, { read }) =>
    attributes
      .map((each) => read(each))
      .flatMap((mark) => (calleeOf(mark).word === "parametrize" ? argumentsOf(mark).slice(1, 2) : [])),

  marks,
  skips: grammar.query({
    rule: { any: SKIPS },
    matches: ['pytest.skip("later")', "raise unittest.SkipTest"],
    ignores: ["query.skip(2)", '@skip("later")\ndef test_a(): pass'],
  }),
  skippedFrom(owner, { root, read }) {
    const title = owner?.field("name")?.text() ?? "";
    const fixture =
      owner &&
      decoratorsOf(owner)
        .map((each) => read(each))
        .find((each) => chainOf(each).at(-1)?.name.endsWith("fixture"));
    const isForAll = !owner || /^set_?up/i.test(title) || valueAt(fixture?.parts ?? [], "autouse")?.text === "true";
    return isForAll ? { title: "", scope: root } : fixture && { title, scope: owner };
  },

  swallowers: [
    {
      reason: "an `except` drops its failure",
      query: grammar.query({
        rule: {
          kind: "except_clause",
          inside: field("body", "$BODY"),
          has: { kind: "block", pattern: "$HANDLER", any: [BARE_HANDLER, BROAD_HANDLER] },
        },
        matches: ["try: a()\nexcept: pass", "try: a()\nexcept (OSError, AssertionError) as e: pass"],
        ignores: ["try: a()\nexcept OSError: print(Exception)"],
      }),
    },
    {
      reason: "the `with` around it drops its failure",
      query: grammar.query({
        rule: { kind: "with_clause", inside: field("body", "$BODY"), has: { stopBy: "end", any: SUPPRESSES } },
        matches: ["with contextlib.suppress(Exception): a()", "with raises(AssertionError): a()"],
        ignores: ["with suppress(OSError): a()"],
      }),
    },
  ],
};
