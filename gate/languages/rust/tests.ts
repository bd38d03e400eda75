import { derived } from "../../derived.ts";
import type { Read, Syntax } from "../../syntax/expression-reader.ts";
import {
  argumentsOf,
  calleeOf,
  Expression,
  listOf,
  literal,
  NONE,
  not,
  operation,
  within,
} from "../../syntax/expressions.ts";
import type { SyntaxNode } from "../../syntax/nodes.ts";
import { field, shaped } from "../../syntax/query-rules.ts";
import { check, checksByName, firstCallOf, relationOf } from "../parts/checks.ts";
import { declaredBy, FUNCTION, type Mark, type TestSource, type Tests } from "../parts/tests.ts";
import { FUNCTION_KINDS, grammar } from "./grammar.ts";
import { TEST_ATTRIBUTE } from "./inline-tests.ts";

/** The grammar leaves the arguments of a macro or an attribute as tokens, so they are parsed again as those of a call. */
function argumentsIn(tokens: SyntaxNode | null | undefined, read: Read): Expression[] {
  if (!tokens) return [];
  const code = `f(${tokens.text().slice(1, -1)}\n)`;
  const call = grammar.parse(`${code};`).child(0)?.child(0);
  return call?.kind() === "call_expression" && call.text() === code ? argumentsOf(read(call, tokens)) : [read(tokens)];
}

/** A condition of `cfg`, as it stands while tests are built. */
function conditionOf(predicate: Expression = NONE): Expression {
  const [name, parts] = [calleeOf(predicate).word, argumentsOf(predicate).map(conditionOf)];
  if (name === "not") return not(parts[0] ?? NONE);
  if (name === "all" || name === "any")
    return parts.reduce((a, b) => operation(name === "all" ? "&&" : "||", a, b), literal(name === "all"));
  return /^(test|FALSE|never)$/.test(predicate.text) ? literal(predicate.text === "test") : predicate;
}

const syntax: Syntax = {
  shapes: {
    ignored: "line_comment block_comment type_arguments mutable_specifier visibility_modifier self_parameter",
    group:
      "arguments parenthesized_expression expression_statement else_clause await_expression generic_function attribute_item inner_attribute_item",
    string: "string_literal raw_string_literal char_literal",
    call: "call_expression",
    member: "field_expression scoped_identifier",
    index: "index_expression",
    operator: "binary_expression unary_expression",
    pair: "field_initializer",
    list: "array_expression tuple_expression range_expression field_initializer_list parameters",
    block: "block source_file",
    binding: "let_declaration const_item assignment_expression",
    if: "if_expression while_expression",
    loop: "for_expression",
    function: FUNCTION_KINDS,
    case: "match_arm",
    return: "return_expression",
  },
  special: {
    reference_expression: (node, read) => read(node.field("value")),
    macro_invocation(node, read) {
      const name = read(node.field("macro"));
      const args = () => argumentsIn(node.children().at(-1), read);
      if (name.text === "cfg") return conditionOf(args()[0]);
      return name.text === "vec"
        ? new Expression("list", "", args)
        : new Expression("call", "", () => [name, ...args()]);
    },
    attribute: (node, read) =>
      new Expression("call", "", () =>
        [read(node.child(0)), ...argumentsIn(node.field("arguments"), read), read(node.field("value"))].filter(
          (each) => each !== NONE,
        ),
      ),
  },
};

const attribute = ({ source: regex }: RegExp) => ({
  follows: { kind: "attribute_item", regex, stopBy: { not: { kind: "attribute_item, line_comment, block_comment" } } },
});
const TEST = attribute(TEST_ATTRIBUTE);
const SUITE = shaped("mod_item", { name: "$NAME", body: { has: { kind: "function_item", ...TEST, stopBy: "end" } } });

const declared = declaredBy(
  grammar.query({
    rule: { any: [{ ...shaped("function_item", FUNCTION), ...TEST }, SUITE] },
    matches: ["#[tokio::test]\n// Slow.\n#[ignore]\nasync fn a() {}"],
    ignores: ["#[test] struct A;\nfn a() {}", "mod a { #[testing] fn a() {} }"],
  }),
);

const innerAttributes = grammar.query({
  rule: { kind: "inner_attribute_item" },
  matches: ["#![cfg(any())]"],
  ignores: ["#[cfg(any())] fn a() {}"],
});

function attributesOf(item: SyntaxNode): SyntaxNode[] {
  const attributes: SyntaxNode[] = [];
  for (let node = item.prev(); node && /^attribute_item$|comment$/.test(String(node.kind())); node = node.prev())
    if (node.kind() === "attribute_item") attributes.unshift(node);
  return attributes;
}

const declarations = derived((file: TestSource) =>
  declared(file).map((each) => ({ ...each, attributes: attributesOf(each.node) })),
);

function switchesOff(mark: Expression, file: TestSource): boolean {
  const name = (mark.kind === "binding" ? mark.parts[0] : mark.kind === "call" ? calleeOf(mark) : mark)?.text;
  if (name !== "cfg" && name !== "cfg_attr") return name === "ignore";
  const [predicate, ...marks] = argumentsOf(mark);
  const holds = file.truth(conditionOf(predicate));
  return name === "cfg" ? holds === false : holds === true && marks.some((each) => switchesOff(each, file));
}

const DISCARDED = { any: [{ kind: "expression_statement" }, shaped("let_declaration", { pattern: /^_$/ })] };
const UNUSED = shaped("let_declaration", { pattern: /^_/ });
const discardedAfter = (field: RegExp) => ({ ...shaped("field_expression", { field }), inside: { inside: DISCARDED } });
const dropped = (name: RegExp, ...ways: object[]) => ({
  ...shaped("call_expression", { function: name }),
  inside: { any: [DISCARDED, ...ways] },
});

export const tests: Tests = {
  syntax,
  declarations,
  functions: grammar.query({
    rule: shaped("function_item", FUNCTION),
    matches: ["fn same(a: u8) {}"],
    ignores: ["trait A { fn same(a: u8); }"],
  }),

  checksOf(expression) {
    const call = firstCallOf(expression);
    if (!call) return [];
    const name = call.name.replace(/^(debug|prop)_/, "");
    const relation = name === "assert" ? "truthy" : name.startsWith("assert") && relationOf(name);
    // insta takes a name first.
    const isNamed = relation === "snapshot" && call.args[0]?.kind === "string" && call.args.length > 1;
    if (isNamed) return [check(relation, call.args.slice(1, 2))];
    return relation ? [check(relation, call.args)] : checksByName(call);
  },
  fails: /^panic$/,
  wildcards: /^_$/,

  expectedError({ attributes = [] }, { read }) {
    const node = attributes.find((each) => calleeOf(read(each)).text === "should_panic");
    return node && { node, error: within(read(node)).find(({ kind }) => kind === "string") ?? NONE };
  },

  tables: ({ attributes = [] }, { read }) =>
    attributes
      .map((each) => read(each))
      .flatMap((row) => (/^(case|test_case)\b/.test(calleeOf(row).text) ? listOf([listOf(argumentsOf(row))]) : [])),

  marks(file) {
    const marks: Mark[] = [
      ...declarations(file).flatMap(({ title, node: scope, attributes }) =>
        attributes.map((node) => ({ node, title, scope })),
      ),
      ...innerAttributes.findAll(file.root).map((node) => ({ node, title: "", scope: node.parent() ?? file.root })),
    ];
    return marks.filter(({ node }) => switchesOff(file.read(node), file));
  },

  swallowers: [
    {
      reason: "`#[should_panic]` takes its failure for a pass",
      query: grammar.query({
        rule: { kind: "function_item", ...attribute(/^#\[\s*should_panic\s*\]/), ...field("body", "$BODY") },
        matches: ["#[should_panic] fn a() {}"],
        ignores: ['#[should_panic(expected = "large")] fn a() {}'],
      }),
    },
    {
      reason: "its panic is caught and dropped",
      query: grammar.query({
        rule: {
          any: [
            dropped(/(^|::)catch_unwind$/, UNUSED, discardedAfter(/^(ok|is_ok|is_err)$/)),
            dropped(/(^|::)spawn$/, discardedAfter(/^join$/)),
          ],
        },
        matches: [
          "fn a() { let _ = catch_unwind(b); }",
          "fn a() { catch_unwind(b).ok(); }",
          "fn a() { let _ = spawn(b).join(); }",
        ],
        ignores: ["fn a() { spawn(b).join().unwrap(); }", "fn a() { let _server = spawn(b); }"],
      }),
    },
  ],
};
