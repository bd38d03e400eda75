import { anyKind, kindOf, type SyntaxNode } from "../../syntax/nodes.ts";
import { field, holding, oneOf, shaped, within } from "../../syntax/query-rules.ts";
import { fieldAt, nameAround } from "../fields.ts";
import type { Field, Usage } from "../parts/usage.ts";
import { grammar } from "./grammar.ts";

/** What the runtime calls, and the methods that the standard library looks for. */
const CONVENTIONAL = oneOf(
  "_|main|init|(Go)?String|Error|Unwrap|Is|As|Format|(Unm|M)arshal\\w+|ServeHTTP|Read(From)?|Write(To)?|Close|Len|Less|Swap|Scan|Value",
);
const AT_TOP = { not: within({ kind: "block" }) };
const CALL = { kind: "call_expression" };

const declarations = grammar.query({
  rule: shaped("field_declaration", { name: "$NAME" }),
  matches: ["type A struct { b int }"],
  ignores: ["type A struct { B }"],
});

const stores = grammar.query({
  rule: {
    any: [
      {
        kind: "keyed_element",
        has: { nthChild: 1, pattern: "$NAME" },
        inside: { inside: shaped("composite_literal", { type: "$RECORD" }) },
      },
      shaped("assignment_statement", { left: { has: shaped("selector_expression", { field: "$NAME" }) } }),
    ],
  },
  matches: ["var a = A{b: 1}", "func f() { a.b = 1 }"],
  ignores: ["func f() { a = b.c }"],
});

function declared(node: SyntaxNode): Field {
  const found = fieldAt(node, "member", nameAround(node, /^type_spec$/));
  return /^\p{Lu}/u.test(found.name) ? found : { ...found, kind: "hidden" };
}

const isStored = {
  inside: {
    any: [
      { kind: "expression_list", inside: { ...shaped("assignment_statement", { operator: /^=$/ }), field: "left" } },
      { kind: "unary_expression", inside: { inside: shaped("call_expression", { function: /VarP?$/ }) } },
    ],
  },
};

export const usage: Usage = {
  callables: grammar.query({
    rule: {
      any: [
        anyKind("function_declaration", "method_declaration"),
        { kind: "type_spec", ...AT_TOP },
        { ...anyKind("const_spec", "var_spec"), all: [AT_TOP, { not: holding(CALL) }] },
        { kind: "var_spec", all: [AT_TOP, holding({ ...CALL, regex: "^p?flag\\." })] },
      ],
      ...field("name", { pattern: "$NAME", not: CONVENTIONAL }),
    },
    matches: ["func a() {}", "func (l *Lock) open() {}", "type a int", "const a = 1", 'var a = flag.Int("a", 0, "")'],
    ignores: ["func init() {}", "func (e E) Unwrap() error {}", "var a = start()"],
  }),
  open: grammar.query({
    // Any package's interface may ask for an exported method.
    rule: shaped("method_declaration", { name: /^[A-Z]/ }),
    matches: ["func (l *Lock) Open() {}"],
    ignores: ["func (l *Lock) open() {}", "func Open() {}"],
  }),
  functions: grammar.query({
    rule: {
      ...anyKind("function_declaration", "method_declaration", "method_elem"),
      all: [
        field("name", "$NAME"),
        field("parameters", "$PARAMETERS"),
        { any: [field("body", "$BODY"), { kind: "method_elem" }] },
      ],
    },
    matches: ["func a(b int) {}", "type A interface { b(c int) }"],
    ignores: ["var a = func(b int) {}"],
  }),
  parametersOf: (list) =>
    list
      .children()
      // A context is passed down by custom, whether or not each function needs it.
      .filter((node) => kindOf(node).endsWith("declaration") && node.field("type")?.text() !== "context.Context")
      .flatMap((node) => node.fieldChildren("name").filter((name) => kindOf(name) === "identifier"))
      .map((name) => name.text()),
  nonReads: grammar.query({
    rule: {
      any: [
        { kind: "field_identifier" },
        {
          kind: "identifier",
          inside: { kind: "expression_list", inside: shaped("assignment_statement", { left: /^_$/ }) },
        },
      ],
    },
    matches: ["func f() { _ = a }", "var a = b.c"],
    ignores: ["func f() { b = g(a) }"],
  }),
  fieldsIn: (root) => [
    ...declarations.findAll(root).map(declared),
    ...stores.findAll(root).map((node) => fieldAt(node, "store")),
  ],
  reads: grammar.query({
    rule: { kind: "field_identifier", inside: { kind: "selector_expression", not: isStored } },
    matches: ["var a = b.c", "func f() { a.b += 1 }"],
    ignores: ["func f() { a.b = 1 }", 'func f() { intVar(&a.b, "b"); boolVar(&a.c) }'],
  }),
  wholes: grammar.query({
    rule: shaped("call_expression", {
      function: /\.(Marshal(Indent)?|Encode|ValueOf)$/,
      arguments: { has: { nthChild: 1, pattern: "$WHOLE" } },
    }),
    matches: ["var a = json.Marshal(config)"],
    ignores: ["var a = json.Unmarshal(text, &config)"],
  }),
};
