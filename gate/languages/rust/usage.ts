import { anyKind, kindOf } from "../../syntax/nodes.ts";
import { field, shaped, within } from "../../syntax/query-rules.ts";
import { bound, fieldAt, nameAround } from "../fields.ts";
import type { Usage } from "../parts/usage.ts";
import { grammar } from "./grammar.ts";

const ASIDE = anyKind("attribute_item", "line_comment", "block_comment");
const marked = (rule: object) => ({ follows: { kind: "attribute_item", ...rule, stopBy: { not: ASIDE } } });
/** Any other attribute may be a macro that registers its item. */
const PLAIN_ATTRIBUTE = /^#\[(derive|inline|must_use|allow|expect|doc|cfg|cfg_attr|track_caller|cold|repr|serde)\b/;
const OF_TRAIT = { any: [{ kind: "trait_item" }, shaped("impl_item", { trait: "$_" })] };

const declarations = grammar.query({
  rule: {
    // An underscore marks what is kept only until it is dropped.
    ...shaped("field_declaration", { name: { pattern: "$NAME", not: { regex: "^_" } } }),
    inside: { inside: { ...shaped("struct_item", { name: "$RECORD" }), not: marked({ regex: "\\bSerialize\\b" }) } },
  },
  matches: ["#[derive(Deserialize)]\nstruct A { b: u8 }"],
  ignores: ["#[derive(Serialize)]\nstruct A { b: u8 }", "struct A { _guard: B }"],
});

const stores = grammar.query({
  rule: {
    any: [
      {
        any: [
          shaped("field_initializer", { field: "$NAME" }),
          { kind: "shorthand_field_initializer", pattern: "$NAME" },
        ],
        inside: { inside: shaped("struct_expression", { name: "$RECORD" }) },
      },
      shaped("assignment_expression", { left: shaped("field_expression", { field: "$NAME" }) }),
    ],
  },
  matches: ["fn f() { A { b: 1 }; }", "fn f() { A { b }; }", "fn f() { a.b = 1; }"],
  ignores: ["fn f() { a = b.c; }"],
});

export const usage: Usage = {
  callables: grammar.query({
    rule: {
      ...anyKind("function_item", "struct_item", "enum_item", "const_item"),
      ...field("name", { pattern: "$NAME", not: { regex: "^(main|_)$" } }),
      not: {
        any: [within({ any: [{ kind: "block" }, OF_TRAIT] }), marked({ not: { regex: PLAIN_ATTRIBUTE.source } })],
      },
    },
    matches: ["#[allow(dead_code)]\nfn a() {}", "impl A { pub fn b() {} }", "struct A;", "const A: u8 = 1;"],
    ignores: ['#[get("/")]\n/// A.\nfn a() {}', "impl Drop for A { fn drop(&mut self) {} }", "fn main() {}"],
  }),
  functions: grammar.query({
    rule: {
      ...anyKind("function_item", "function_signature_item"),
      all: [
        field("name", "$NAME"),
        field("parameters", "$PARAMETERS"),
        { any: [field("body", "$BODY"), { kind: "function_signature_item" }] },
      ],
    },
    matches: ["fn a(b: u8) {}", "trait A { fn b(c: u8); }"],
    ignores: ["const A: F = |b| b;"],
  }),
  parametersOf: (list) =>
    list.children().flatMap((node) => {
      const name = node.field("pattern");
      return name && kindOf(name) === "identifier" ? name.text() : [];
    }),
  nonReads: grammar.query({
    rule: {
      any: [
        { kind: "field_identifier" },
        { kind: "identifier", inside: shaped("let_declaration", { pattern: /^_$/ }) },
      ],
    },
    matches: ["fn f() { let _ = a; }", "fn f() { a.b }"],
    ignores: ["fn f() { let _ = g(a); }"],
  }),
  fieldsIn: (root) => [
    ...declarations.findAll(root).map((node) => fieldAt(node, node.text().startsWith("pub ") ? "member" : "hidden")),
    ...stores
      .findAll(root)
      .map((node) =>
        fieldAt(node, "store", bound(node, "RECORD") === "Self" ? nameAround(node, /^impl_item$/) : undefined),
      ),
  ],
  reads: grammar.query({
    rule: {
      any: [
        {
          kind: "field_identifier",
          inside: {
            ...anyKind("field_expression", "field_pattern"),
            not: { inside: { kind: "assignment_expression", field: "left" } },
          },
        },
        { kind: "shorthand_field_identifier" },
        // A macro's arguments are only tokens.
        { kind: "identifier", inside: { kind: "token_tree" }, follows: { regex: "^\\.$" } },
      ],
    },
    matches: ["fn f() { a.b }", "fn f() { let A { b } = a; }", 'fn f() { println!("{}", a.b); }'],
    ignores: ["fn f() { a.b = 1; }", "fn f() { A { b: 1 }; }"],
  }),
};
