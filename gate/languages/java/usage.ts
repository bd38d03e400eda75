import { anyKind } from "../../syntax/nodes.ts";
import { field, oneOf, shaped } from "../../syntax/query-rules.ts";
import { fieldAt, nameAround } from "../fields.ts";
import type { Usage } from "../parts/usage.ts";
import { grammar } from "./grammar.ts";

const CONVENTIONAL = oneOf("main|toString|equals|hashCode|clone|(read|write)(Object|Resolve|Replace)");
const annotated = {
  has: {
    kind: "modifiers",
    has: { ...anyKind("annotation", "marker_annotation"), not: { regex: "^@(SuppressWarnings|Deprecated)\\b" } },
  },
};
const INHERITS = { has: anyKind("superclass", "super_interfaces") };

const declarations = grammar.query({
  rule: {
    ...shaped("field_declaration", { declarator: field("name", "$NAME") }),
    not: { any: [annotated, { regex: "^[\\w ]*\\bstatic\\b" }, { inside: { inside: annotated } }] },
  },
  matches: ["class A { private int b; }"],
  ignores: ["class A { @Column int b; }", "@Data class A { int b; }", "class A { static int B = 1; }"],
});

const stores = grammar.query({
  rule: shaped("assignment_expression", { left: shaped("field_access", { object: { kind: "this" }, field: "$NAME" }) }),
  matches: ["class A { A(int b) { this.b = b; } }"],
  ignores: ["class A { A(int b) { c = this.b; } }"],
});

const TYPE = /^(class|enum)_declaration$/;

export const usage: Usage = {
  callables: grammar.query({
    rule: {
      any: [
        {
          kind: "class_declaration",
          not: { has: { kind: "class_body", has: { any: [annotated, { regex: "^public static void main\\b" }] } } },
        },
        {
          kind: "method_declaration",
          inside: { inside: { kind: "class_declaration" } },
          any: [
            { not: { inside: { inside: INHERITS } } },
            { not: { regex: "^(public|protected) " } },
            { regex: "^\\w+ static " },
          ],
        },
      ],
      ...field("name", { pattern: "$NAME", not: CONVENTIONAL }),
      not: annotated,
    },
    matches: ["class A {}", "@B class A { static int c() {} }"],
    ignores: ["@B class A { @Bean int c() {} }", "@B class A extends C { public void run() {} }"],
  }),
  open: grammar.query({
    // Serialisers and templates find a bean's properties by reflection.
    rule: shaped("method_declaration", { name: /^(get|set|is)[A-Z]/ }),
    matches: ["class A { int getB() {} }"],
    ignores: ["class A { int b() {} }"],
  }),
  functions: grammar.query({
    rule: {
      ...anyKind("method_declaration", "constructor_declaration"),
      all: [
        field("name", "$NAME"),
        field("parameters", "$PARAMETERS"),
        { any: [field("body", "$BODY"), { regex: ";$" }] },
      ],
    },
    matches: ["class A { A(int b) {} }", "interface A { int b(int c); }"],
    ignores: ["class A { F b = (c) -> c; }"],
  }),
  parametersOf: (list) => list.children().flatMap((node) => node.field("name")?.text() ?? []),
  fieldsIn: (root) => [
    ...declarations
      .findAll(root)
      .map((node) =>
        fieldAt(node, /^(public|protected) /.test(node.text()) ? "member" : "hidden", nameAround(node, TYPE)),
      ),
    ...stores.findAll(root).map((node) => fieldAt(node, "store", nameAround(node, TYPE))),
  ],
  reads: grammar.query({
    // A field is read by its bare name, like any variable.
    rule: {
      kind: "identifier",
      not: {
        any: [
          { inside: { ...anyKind("variable_declarator", "formal_parameter", "method_declaration"), field: "name" } },
          { inside: { kind: "assignment_expression", field: "left" } },
          {
            inside: { kind: "field_access", field: "field", inside: { kind: "assignment_expression", field: "left" } },
          },
        ],
      },
    },
    matches: ["return a;", "return this.a;"],
    ignores: ["this.a = 1;", "int a = 1;"],
  }),
};
