import type { Syntax } from "../../syntax/expression-reader.ts";
import {
  argumentsOf,
  calleeOf,
  Expression,
  listOf,
  memberOf,
  NONE,
  valueAt,
  valuesIn,
  within,
} from "../../syntax/expressions.ts";
import type { SyntaxNode } from "../../syntax/nodes.ts";
import { field, shaped } from "../../syntax/query-rules.ts";
import {
  type Check,
  check,
  checkExpectedFirst,
  checksByName,
  firstCallOf,
  fluentChecks,
  negate,
  relationOf,
} from "../parts/checks.ts";
import { declaredBy, FUNCTION, markedBy, type TestSource, type Tests, titleOf } from "../parts/tests.ts";
import { FUNCTION_KINDS, grammar } from "./grammar.ts";

const syntax: Syntax = {
  shapes: {
    ignored: "line_comment block_comment type_arguments",
    group: "argument_list annotation_argument_list parenthesized_expression expression_statement class_literal",
    string: "string_literal character_literal",
    call: "object_creation_expression annotation marker_annotation",
    member: "field_access scoped_identifier scoped_type_identifier",
    index: "array_access",
    operator: "binary_expression unary_expression instanceof_expression",
    pair: "element_value_pair",
    list: "array_initializer element_value_array_initializer formal_parameters",
    block: "block program",
    binding: "variable_declarator assignment_expression",
    if: "if_statement ternary_expression while_statement",
    loop: "enhanced_for_statement for_statement",
    function: FUNCTION_KINDS,
    case: "catch_clause switch_block_statement_group switch_rule",
    try: "try_statement try_with_resources_statement",
    return: "return_statement",
    throw: "throw_statement",
    assert: "assert_statement",
  },
  special: {
    formal_parameter: (node, read) => read(node.field("name")),
    method_invocation: (node, read) =>
      new Expression("call", "", () => {
        const [owner, name] = [read(node.field("object")), read(node.field("name"))];
        const args =
          node
            .field("arguments")
            ?.namedChildren()
            .map((each) => read(each)) ?? [];
        return [owner === NONE ? name : memberOf(owner, name.word), ...args.filter((each) => each !== NONE)];
      }),
  },
};

const inClass = (code: string): string => `class A { ${code} }`;
const annotation = (names: string) => shaped("annotation, marker_annotation", { name: RegExp(`(^|\\.)(${names})$`) });
const annotated = (rule: object) => ({ has: { kind: "modifiers", has: rule } });
const TEST = annotated(annotation("Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate"));
const JUNIT_3 = { ...field("name", /^test/), inside: { inside: field("superclass", /\bTestCase$/) } };
const NOT_ENABLED = { has: shaped("element_value_pair", { key: /^enabled$/, value: /^false$/ }) };
const DISABLED = {
  any: [annotation("Disabled|Ignore"), { ...annotation("Test"), ...field("arguments", NOT_ENABLED) }],
};
const CATCHES_ASSERTIONS = {
  kind: "catch_type",
  regex: String.raw`\b(Assertion\w*Error|ComparisonFailure|Throwable|Error)\b`,
};

const declarations = grammar.query({
  rule: {
    any: [
      shaped("class_declaration", { name: "$NAME" }),
      { ...shaped("method_declaration", FUNCTION), any: [TEST, JUNIT_3] },
    ],
  },
  matches: ["@Test void sums() {}", "class A extends TestCase { void testSums() {} }"],
  ignores: ["void testData() {}", "@Tested void sums() {}"],
});

const disabled = grammar.query({
  rule: {
    ...shaped("class_declaration, method_declaration", { name: "$NAME" }),
    ...annotated({ ...DISABLED, pattern: "$MARK" }),
  },
  matches: ["@Disabled class A {}", inClass("@Test(enabled = false) void a() {}")],
  ignores: [inClass("@DisabledOnOs(WINDOWS) void a() {}"), inClass("@Test(enabled = true) void a() {}")],
});

const functions = grammar.query({
  rule: shaped("method_declaration", FUNCTION),
  matches: [inClass("void same(int a) {}")],
  ignores: ["interface A { void same(int a); }"],
});

const annotationsOf = (node: SyntaxNode, { read }: TestSource): Expression[] =>
  node
    .children()
    .flatMap((child) => (child.kind() === "modifiers" ? child.namedChildren().map((each) => read(each)) : []));

/** `assertThat(x, is(not(equalTo(y))))`, where a bare value means equality. */
function hamcrestCheck(subject: Expression, matcher: Expression, isNegated = false): Check {
  const [name, args] = [calleeOf(matcher).word, argumentsOf(matcher)];
  if (name === "is" || name === "not") return hamcrestCheck(subject, args[0] ?? NONE, isNegated !== (name === "not"));
  const known = name ? relationOf(name.replace(/(Value|String)$/, "")) : undefined;
  const relation = known ?? "equal";
  return check(isNegated ? negate(relation) : relation, [subject, ...(known ? args : [matcher])]);
}

/** JUnit 4 puts the message first, and JUnit 5 last. */
function withoutMessage(relation: string, args: Expression[]): Expression[] {
  const isFirst = args[0]?.kind === "string" && !/^(string|function)$/.test(args.at(-1)?.kind ?? "");
  return isFirst && args.length > (/truthy|falsy|null/.test(relation) ? 1 : 2) ? args.slice(1) : args;
}

const cellsOf = (row: string): Expression =>
  listOf(row.split(",").map((cell) => new Expression("string", cell.trim().replace(/^'|'$/g, ""))));

const assumption = (name: RegExp, condition: string) =>
  shaped("method_invocation", { name, arguments: { has: { pattern: condition, not: { kind: "string_literal" } } } });
const ABORT = {
  any: [
    { ...shaped("method_invocation", { name: /^abort$/ }), not: field("object", /./) },
    shaped("method_invocation", { object: /Assumptions$/, name: /^abort$/ }),
  ],
};

export const tests: Tests = {
  syntax,
  declarations: declaredBy(declarations),
  functions,

  checksOf(expression) {
    const call = firstCallOf(expression);
    if (!call) return [];
    const { name, args, after } = call;
    if (name === "assertThat" && args.length > 1) return [hamcrestCheck(args.at(-2) ?? NONE, args.at(-1) ?? NONE)];
    if (name.startsWith("assertThat"))
      return fluentChecks(
        args[0] ?? NONE,
        after.filter((link) => !/^(as|describedAs)$/.test(link.name)),
      );
    if (call.owner.text === "Approvals") return [check("snapshot", args.slice(0, 1))];
    const relation = name.startsWith("assert") ? relationOf(name) : undefined;
    return relation ? [checkExpectedFirst(relation, withoutMessage(relation, args))] : checksByName(call);
  },
  fails: /^(\w+\.)*fail$/,
  wildcards: /^any(String|Int|Long)?$/,
  prints: /^System\.out\.println$/,

  expectedError({ node }, file) {
    const mark = annotationsOf(node, file).find((each) => calleeOf(each).word === "Test");
    const error = mark && (valueAt(mark.parts, "expected") ?? valueAt(mark.parts, "expectedExceptions"));
    return error && mark.node && { node: mark.node, error };
  },

  tables: ({ title, node }, file) =>
    annotationsOf(node, file).flatMap((source) => {
      const name = calleeOf(source).word;
      const lists = within(source).filter(({ kind }) => kind === "list");
      if (name === "ValueSource") return lists;
      if (name === "CsvSource") return [listOf(lists.flatMap(valuesIn).map(cellsOf))];
      if (name !== "MethodSource") return [];
      // With no name, it means the test's namesake.
      const providers = argumentsOf(source).length > 0 ? valuesIn(source) : [title];
      return functions
        .findAll(file.root)
        .filter((method) => providers.includes(titleOf(method)))
        .flatMap((method) => within(file.read(method)).flatMap(({ kind, parts }) => (kind === "return" ? parts : [])));
    }),

  marks: markedBy(disabled),
  skips: grammar.query({
    rule: { any: [assumption(/^assumeTrue$/, "$UNLESS"), assumption(/^assumeFalse$/, "$WHEN"), ABORT] },
    matches: ['Assume.assumeTrue("online", a);', "abort();"],
    ignores: ["request.abort();"],
  }),
  skippedFrom(owner, file) {
    const scope = owner?.parent()?.parent();
    const isSetUp = owner && annotationsOf(owner, file).some((each) => calleeOf(each).word.startsWith("Before"));
    return isSetUp && scope ? { title: scope.field("name")?.text() ?? "", scope } : undefined;
  },

  swallowers: [
    {
      reason: "a `catch` drops its failure",
      query: grammar.query({
        rule: {
          ...shaped("catch_clause", { body: "$HANDLER" }),
          inside: field("body", "$BODY"),
          has: { has: CATCHES_ASSERTIONS },
        },
        matches: ["try { a(); } catch (IOException | AssertionError e) {}"],
        ignores: ["try { a(); } catch (Exception e) {}"],
      }),
    },
  ],
};
