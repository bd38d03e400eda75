import type { Syntax } from "../../syntax/expression-reader.ts";
import { argumentsOf, calleeOf, Expression, NONE, operation } from "../../syntax/expressions.ts";
import { shaped } from "../../syntax/query-rules.ts";
import {
  check,
  checkExpectedFirst,
  checksByName,
  firstCallOf,
  relationOf,
  together,
  unknownCheck,
} from "../parts/checks.ts";
import { declaredBy, FUNCTION, type Tests } from "../parts/tests.ts";
import { FUNCTION_KINDS, grammar } from "./grammar.ts";

const syntax: Syntax = {
  shapes: {
    ignored: "comment type_arguments",
    group: "argument_list parenthesized_expression expression_statement statement_list literal_element range_clause",
    string: "interpreted_string_literal raw_string_literal rune_literal",
    call: "call_expression",
    member: "selector_expression qualified_type",
    index: "index_expression",
    operator: "binary_expression unary_expression",
    pair: "keyed_element",
    list: "literal_value parameter_list",
    block: "block source_file",
    binding: "short_var_declaration assignment_statement var_spec const_spec",
    if: "if_statement",
    loop: "for_statement",
    function: FUNCTION_KINDS,
    case: "expression_case type_case default_case communication_case",
    return: "return_statement",
  },
  special: {
    expression_list: (node, read) =>
      together(
        node
          .namedChildren()
          .map((each) => read(each))
          .filter((each) => each !== NONE),
      ),
    parameter_declaration: (node, read) =>
      node.fieldChildren("name").flatMap((each) => (each.isNamed() ? read(each) : [])),
    if_statement(node, read) {
      const [start, written] = [read(node.field("initializer")), read(node.field("condition"))];
      // `if diff := cmp.Diff(want, got); diff != ""` asks whether `got != want`.
      const value = start.parts.at(-1) ?? NONE;
      const [want, got] = calleeOf(value).word === "Diff" ? argumentsOf(value) : [];
      const condition = want && got && written.parts[1]?.text === '""' ? operation(written.word, got, want) : written;
      const branches = [read(node.field("consequence")), read(node.field("alternative"))];
      const choice = new Expression("if", "", [condition, ...branches]);
      return start === NONE ? choice : new Expression("block", "", [start, choice]);
    },
  },
};

const FUNCTIONS = "function_declaration, method_declaration";
const inFunction = (code: string): string => `package a\nfunc TestA(t *testing.T) {\n${code}\n}`;

const declarations = grammar.query({
  rule: shaped(FUNCTIONS, {
    ...FUNCTION,
    name: { pattern: "$NAME", regex: "^(Test|Fuzz|Example)($|[^a-z])", not: { regex: "^TestMain$" } },
  }),
  matches: ["func TestSums(t *testing.T) {}", "func (s *Suite) Test_sums() {}"],
  ignores: ["func Testify() {}", "func TestMain(m *testing.M) {}"],
});

const neverBuilt = grammar.query({
  rule: {
    kind: "comment",
    regex: String.raw`^//\s?(go:build|\+build)\s+(ignore|never|skip|disabled?|false|none|broken)\b[^|]*$`,
  },
  matches: ["//go:build ignore\n", "// +build never\n"],
  ignores: ["//go:build !windows\n", "//go:build ignore || linux\n"],
});

const RECOVERS = { ...shaped("call_expression", { function: /^recover$/ }), stopBy: "end" } as const;

export const tests: Tests = {
  syntax,
  declarations: declaredBy(declarations),
  functions: grammar.query({
    rule: shaped(FUNCTIONS, FUNCTION),
    matches: ["func same(a, b int) {}"],
    ignores: ["var same = func() {}"],
  }),

  checksOf(expression) {
    const call = firstCallOf(expression);
    if (!call) return [];
    const hasHandle = /^(t|tb|s\.T\(\))$/.test(call.args[0]?.text ?? "");
    const args = call.args.slice(hasHandle ? 1 : 0);
    if (/^(snaps|cupaloy)$/.test(call.owner.text)) return [check("snapshot", args.slice(0, 1))];
    const inLibrary = /^(assert|require)$/.test(call.owner.word) && call.name !== "New";
    if (call.name === "assert") return [check("truthy", args)];
    const relation = inLibrary || call.name.startsWith("assert") ? relationOf(call.name) : undefined;
    if (relation) return [hasHandle ? checkExpectedFirst(relation, args) : check(relation, args)];
    return inLibrary ? [unknownCheck({ ...call, args })] : checksByName({ ...call, args });
  },
  fails: /^(t|tb|tt|b|f|\w+\.T\(\))\.(Errorf?|Fatalf?|Fail|FailNow)$|^panic$/,
  wildcards: /^mock\.Anything$/,

  marks: ({ root }) =>
    neverBuilt
      .findAll(root)
      .slice(0, 1)
      .map((node) => ({ node, title: "", scope: root })),
  skips: grammar.query({
    rule: shaped("call_expression", { function: /^\w+(\.T\(\))?\.Skip(f|Now)?$/ }),
    matches: [inFunction('t.Skip("later")'), inFunction("s.T().SkipNow()")],
    ignores: [inFunction("query.Where(a).Skip(2)"), inFunction("t.Skipped()")],
  }),
  skippedFrom(owner, { read }) {
    const call = read(owner?.parent()?.parent());
    const test = owner?.ancestors().at(-2)?.field("name")?.text();
    if (!owner || !test || calleeOf(call).word !== "Run") return undefined;
    const [name = NONE] = argumentsOf(call);
    return { title: `${test}/${name.kind === "string" ? name.word : name.text}`, scope: owner, isSubtest: true };
  },

  swallowers: [
    {
      // `t.Error` and `t.Fatal` outlive a `recover`, which hides only a panic in the code under test.
      reason: "a deferred `recover` hides a panic before it",
      query: grammar.query({
        rule: {
          kind: "if_statement",
          follows: { stopBy: "end", kind: "defer_statement", pattern: "$HANDLER", has: RECOVERS },
        },
        matches: [inFunction("defer func() { recover() }()\nif a { t.Fail() }")],
        ignores: [inFunction("defer stop()\nif a { t.Fail() }")],
      }),
    },
  ],
};
