import { posix } from "node:path";
import { readDocument } from "../../syntax/documents.ts";
import { anyKind, kindOf, type SyntaxNode } from "../../syntax/nodes.ts";
import { field, holding, oneOf, patterns, shaped, within } from "../../syntax/query-rules.ts";
import { bound, fieldAt, nameAround } from "../fields.ts";
import { nearest } from "../outlines.ts";
import type { Project } from "../parts/public-names.ts";
import type { Field, Usage } from "../parts/usage.ts";
import { grammar } from "./grammar.ts";

/** What frameworks and the language itself call by name. */
const CONVENTIONAL = oneOf(
  "GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|handler|middleware|loader|action|getServerSideProps|getStatic(Props|Paths)|" +
    "generate(Metadata|StaticParams)|(de)?activate|constructor|toJSON|toString|valueOf|then|next|return|throw|handleEvent",
);
const named = field("name", { pattern: "$NAME", regex: "^[#\\w$]+$", not: CONVENTIONAL });
const DECORATOR = { kind: "decorator" };
const decorated = {
  any: [{ has: DECORATOR }, { follows: DECORATOR }, { inside: { kind: "export_statement", has: DECORATOR } }],
};
const atTop = { inside: { any: [{ kind: "program" }, { kind: "export_statement", inside: { kind: "program" } }] } };
const FUNCTION_VALUE = anyKind("arrow_function", "function_expression");
const EFFECT = anyKind("call_expression", "new_expression");
const isStored = { inside: { kind: "assignment_expression", field: "left" } };

const stores = grammar.query({
  rule: shaped("assignment_expression", {
    left: shaped("member_expression", { object: "$RECORD", property: "$NAME" }),
  }),
  matches: ["this.a = 1;", "options.a = 1;"],
  ignores: ["a = b.c;"],
});

const entries = grammar.query({
  rule: {
    any: [
      shaped("pair", { key: "$NAME", value: { pattern: "$_", not: FUNCTION_VALUE } }),
      { kind: "shorthand_property_identifier", pattern: "$NAME" },
    ],
    inside: { kind: "object", inside: anyKind("return_statement", "variable_declarator", "parenthesized_expression") },
  },
  matches: ["const a = { b: 1 };", "const a = () => ({ b });"],
  ignores: ["send({ a: 1 });", "const a = { b: () => 1 };"],
});

const flags = grammar.query({
  rule: {
    any: [
      {
        kind: "string",
        pattern: "$NAME",
        regex: "--\\w",
        nthChild: 1,
        inside: { inside: shaped("call_expression", { function: /\.(requiredO|o)ption$/ }) },
      },
      {
        ...shaped("pair", { key: "$NAME" }),
        inside: { inside: { ...shaped("pair", { key: /^options$/ }), ...within({ pattern: "parseArgs($$$)" }) } },
      },
    ],
  },
  matches: ['program.option("-l, --limit <n>");', 'parseArgs({ options: { limit: { type: "string" } } });'],
  ignores: ['run("--limit");', "send({ options: { limit: 1 } });"],
});

/** The kinds of a declared field differ between the parsers, so they are told from the names in them. */
const declaredNames = grammar.query({
  rule: {
    ...anyKind("property_identifier", "private_property_identifier", "identifier"),
    inside: {
      not: { any: [anyKind("method_definition", "pair", "member_expression", "decorator"), decorated] },
      any: [
        { inside: { kind: "class_body" } },
        { regex: "^(readonly +)?\\w+\\??:", inside: { regex: "^\\{" } },
        { regex: "^(private|public|protected|readonly) ", inside: { kind: "formal_parameters" } },
      ],
    },
  },
  matches: ["class A { b = 1; }", "interface A { b?: number }", "class A { constructor(private b: B) {} }"],
  ignores: ["class A { b() {} }", "a = { b: 1 };"],
});

const TYPE = /^(abstract_)?class(_declaration)?$|^(interface|type_alias)_declaration$/;
const HOLDER = /^(variable_declarator|function_declaration|method_definition)$/;

function declared(name: SyntaxNode): Field[] {
  const node = name.parent();
  if (!node || !/field_definition$|^property_signature$|_parameter$/.test(kindOf(node))) return [];
  if ((node.field("name") ?? node.field("property") ?? node.field("pattern"))?.id() !== name.id()) return [];
  const kind = /^(private |#)/.test(node.text()) ? "hidden" : "member";
  return [{ name: name.text(), node, record: nameAround(node, TYPE), kind }];
}

function stored(node: SyntaxNode): Field {
  if (bound(node, "RECORD") !== "this") return fieldAt(node, "entry");
  return fieldAt(node, /^[#_]/.test(bound(node, "NAME")) ? "hidden" : "member", nameAround(node, TYPE));
}

function flag(node: SyntaxNode): Field {
  const text = bound(node, "NAME");
  return { name: /--(?:no-)?([\w-]+)/.exec(text)?.[1] ?? text, node, record: "", kind: "flag" };
}

function parameterNames(node: SyntaxNode | null): string[] {
  const kind = kindOf(node);
  if (!node || /^(private|public|protected|readonly|@)\b|^@/.test(node.text())) return [];
  if (/^(identifier|shorthand_property_identifier_pattern)$/.test(kind)) return [node.text()];
  if (kind === "formal_parameters") return node.children().flatMap(parameterNames);
  // A name beside a rest may be there only to keep it out of the rest.
  if (kind === "object_pattern") return node.text().includes("...") ? [] : node.children().flatMap(parameterNames);
  return parameterNames(node.field("pattern") ?? node.field("left") ?? node.field("value"));
}

/** A package that names no entry offers its index, and if it is published, every other file too. */
function isLeftOpen(path: string, project: Project): boolean {
  const manifest = readDocument("json", project.read(nearest(["package.json"], path, project) ?? "")) ?? {};
  if (manifest.exports ?? manifest.main) return false;
  const index = nearest(["index.ts", "index.js"], path, project);
  if (!index) return !manifest.private && !manifest.bin;
  const module = posix.relative(posix.dirname(index), path).replace(/\.\w+$/, "");
  const starred = project.read(index).matchAll(/^export \*.* from ["']\.\/(.*?)(?:\.\w+)?["']/gm);
  return index === path || [...starred].some(([, from]) => from === module);
}

const signature = { all: [field("parameters", "$PARAMETERS"), field("body", "$BODY")] };

export const usage: Usage = {
  callables: grammar.query({
    rule: {
      any: [
        { ...anyKind("function_declaration", "generator_function_declaration", "class_declaration"), ...atTop },
        {
          kind: "variable_declarator",
          inside: atTop,
          ...field("value", { any: [FUNCTION_VALUE, { pattern: "$_", not: { any: [EFFECT, holding(EFFECT)] } }] }),
        },
        {
          kind: "method_definition",
          inside: { kind: "class_body", not: { inside: { any: [{ has: { kind: "class_heritage" } }, decorated] } } },
        },
      ],
      all: [named],
      not: decorated,
    },
    matches: ["export function a() {}", "class A {}", "const a = () => b();", "const A = 1;", "x = class { a() {} };"],
    ignores: [
      "const a = start();",
      "run(() => { function a() {} });",
      "x = class extends B { a() {} };",
      "x = class { @Get() a() {} };",
      "@Injectable() export class A { b() {} }",
      "export function GET() {}",
    ],
  }),
  open: grammar.query({
    rule: { inside: { kind: "export_statement", regex: "^export default\\b" }, pattern: "$_" },
    matches: ["export default function a() {}"],
    ignores: ["export function a() {}"],
  }),
  isLeftOpen,
  offers: grammar.query({
    rule: {
      any: [
        { kind: "export_statement", has: { kind: "export_clause" }, not: field("source", "$_") },
        shaped("assignment_expression", {
          left: /^(module\.)?exports\b/,
          right: { any: [{ kind: "identifier" }, { kind: "object", regex: "^\\{[\\w$,\\s]*\\}$" }] },
        }),
      ],
    },
    matches: ["export { a };", "module.exports = { a, b };", "exports.a = a;"],
    ignores: ['export { a } from "./a.js";', "module.exports = { a: b() };"],
  }),
  dispatch: grammar.query({
    rule: shaped("subscript_expression", { object: { kind: "this" } }),
    matches: ["this[name]();"],
    ignores: ["this.all[name]();"],
  }),
  functions: grammar.query({
    rule: {
      any: [
        { ...anyKind("function_declaration", "generator_function_declaration", "method_definition"), ...signature },
        shaped("variable_declarator", { value: { ...FUNCTION_VALUE, ...signature } }),
      ],
      ...field("name", "$NAME"),
    },
    matches: ["function a(b) {}", "const a = (b) => b;", "class A { b(c) {} }"],
    ignores: ["run((a) => a);"],
  }),
  parametersOf: parameterNames,
  nonReads: grammar.query({
    rule: {
      any: [
        { kind: "property_identifier" },
        { kind: "identifier", inside: shaped("unary_expression", { operator: /^void$/ }) },
      ],
    },
    matches: ["void a;", "a.b;"],
    ignores: ["f(a);"],
  }),
  allParameters: grammar.query({
    rule: { kind: "identifier", regex: "^arguments$" },
    matches: ["f(...arguments);"],
    ignores: ["a.arguments;"],
  }),
  fieldsIn: (root) => [
    ...declaredNames.findAll(root).flatMap(declared),
    ...stores.findAll(root).map(stored),
    ...entries.findAll(root).map((node) => fieldAt(node, "entry", nameAround(node, HOLDER))),
    ...flags.findAll(root).map(flag),
  ],
  reads: grammar.query({
    rule: {
      any: [
        {
          ...anyKind("property_identifier", "private_property_identifier", "string"),
          inside: { ...anyKind("member_expression", "subscript_expression", "pair_pattern"), not: isStored },
        },
        { kind: "shorthand_property_identifier_pattern" },
      ],
    },
    matches: ["f(a.b);", 'f(a["b"]);', "const { b } = a;", "const { b: c } = a;"],
    ignores: ["a.b = 1;", "a = { b: 1 };"],
  }),
  wholes: grammar.query({
    rule: {
      any: [
        patterns("JSON.stringify($WHOLE)", "JSON.stringify($WHOLE, $$$)", "Object.entries($WHOLE)"),
        patterns("Object.keys($WHOLE)", "Object.values($WHOLE)"),
        { kind: "rest_pattern", inside: { kind: "object_pattern" }, has: { kind: "identifier", pattern: "$WHOLE" } },
        {
          kind: "spread_element",
          inside: { not: { kind: "array" }, inside: { kind: "arguments" } },
          has: { ...anyKind("identifier", "member_expression"), pattern: "$WHOLE" },
        },
      ],
    },
    matches: ["JSON.stringify(a, null, 2);", "const { a, ...rest } = b;", "send({ ...options });"],
    ignores: ["a = { ...defaults, ...options };"],
  }),
};
