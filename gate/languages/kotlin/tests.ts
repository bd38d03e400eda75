import type { Syntax } from "../../syntax/expression-reader.ts";
import { Expression, NONE } from "../../syntax/expressions.ts";
import { check, checkExpectedFirst, checksByName, firstCallOf, fluentChecks, relationOf } from "../parts/checks.ts";
import { declaredBy, markedBy, type Tests } from "../parts/tests.ts";
import { grammar } from "./grammar.ts";

const syntax: Syntax = {
  shapes: {
    ignored: "line_comment multiline_comment binding_pattern_kind modifiers",
    group:
      "call_suffix value_arguments value_argument type_arguments type_projection navigation_suffix indexing_suffix " +
      "parenthesized_expression annotated_lambda function_body control_structure_body directly_assignable_expression",
    string: "string_literal character_literal",
    call: "call_expression",
    member: "navigation_expression",
    index: "indexing_expression",
    operator:
      "equality_expression comparison_expression conjunction_expression disjunction_expression prefix_expression " +
      "additive_expression multiplicative_expression",
    list: "function_value_parameters",
    block: "statements source_file",
    binding: "property_declaration assignment",
    if: "if_expression while_statement",
    loop: "for_statement",
    function: "function_declaration lambda_literal",
    case: "catch_block when_entry",
    try: "try_expression",
    return: "jump_expression",
  },
  special: {
    parameter: (node, read) => read(node.child(0)),
    variable_declaration: (node, read) => read(node.child(0)),
    jump_expression: (node, read) => {
      const kind = node.child(0)?.text() === "throw" ? "throw" : "return";
      return new Expression(kind, "", () => node.namedChildren().map((each) => read(each)));
    },
  },
};

// This grammar names no fields, so children are told by their kinds.
const child = (kind: string, capture: string) => ({ has: { kind, pattern: capture } });
const annotation = (names: string) => ({ kind: "annotation", regex: String.raw`^@([\w.]+\.)?(${names})\b` });
const annotated = (rule: object) => ({ has: { kind: "modifiers", has: rule } });
const CLASS = { kind: "class_declaration", ...child("type_identifier", "$NAME") };
const FUNCTION = {
  kind: "function_declaration",
  all: [
    child("simple_identifier", "$NAME"),
    child("function_value_parameters", "$PARAMETERS"),
    child("function_body", "$BODY"),
  ],
};

const declarations = grammar.query({
  rule: { any: [CLASS, { ...FUNCTION, ...annotated(annotation("Test|ParameterizedTest|RepeatedTest")) }] },
  matches: ["@Test fun `adds two`() {}", "@kotlin.test.Test fun sums() = runTest {}"],
  ignores: ["fun testData() {}", "@TestOnly fun sums() {}"],
});

const disabled = grammar.query({
  rule: { any: [CLASS, FUNCTION], ...annotated({ ...annotation("Ignore|Disabled"), pattern: "$MARK" }) },
  matches: ["@Ignore class A {}", '@Test @Disabled("slow") fun sums() {}'],
  ignores: ["@Test @DisabledOnOs(WINDOWS) fun sums() {}"],
});

const assumption = (name: string, condition: string) => ({
  kind: "call_expression",
  all: [
    { has: { nthChild: 1, regex: String.raw`(^|\.)${name}$` } },
    { has: { kind: "call_suffix", has: { has: { kind: "value_argument", nthChild: 1, pattern: condition } } } },
  ],
});

export const tests: Tests = {
  syntax,
  declarations: (file) =>
    declaredBy(declarations)(file).map((each) => ({ ...each, title: each.title.replaceAll("`", "") })),
  functions: grammar.query({
    rule: FUNCTION,
    matches: ["fun same(a: Int) {}"],
    ignores: ["interface A { fun same() }"],
  }),

  checksOf(expression) {
    const call = firstCallOf(expression);
    if (!call) return [];
    const { name, args, after } = call;
    if (name === "assertThat") return fluentChecks(args[0] ?? NONE, after);
    if (/^assert(Fails(With)?|Throws)$/.test(name))
      return [check("throws", [args.at(-1) ?? NONE, ...args.slice(0, -1)])];
    const relation = name === "assertContentEquals" ? "equal" : name.startsWith("assert") && relationOf(name);
    return relation ? [checkExpectedFirst(relation, args)] : checksByName(call);
  },
  fails: /^(\w+\.)*fail$/,
  prints: /^println$/,

  marks: markedBy(disabled),
  skips: grammar.query({
    rule: { any: [assumption("assumeTrue", "$UNLESS"), assumption("assumeFalse", "$WHEN")] },
    matches: ["fun a() { Assumptions.assumeTrue(online) }"],
    ignores: ["fun a() { assertTrue(online) }"],
  }),

  swallowers: [
    {
      reason: "a `catch` drops its failure",
      query: grammar.query({
        rule: {
          kind: "catch_block",
          pattern: "$HANDLER",
          has: { kind: "user_type", regex: "^(AssertionError|Throwable|Error)$" },
          inside: child("statements", "$BODY"),
        },
        matches: ["fun a() { try { b() } catch (e: Throwable) {} }"],
        ignores: ["fun a() { try { b() } catch (e: IOException) {} }"],
      }),
    },
  ],
};
