import { anyKind } from "../../syntax/nodes.ts";
import { field, within } from "../../syntax/query-rules.ts";
import type { Definitions } from "../parts/definitions.ts";
import { grammar } from "./grammar.ts";

const named = (name: string) => field(name, { pattern: "$NAME", not: { kind: "object_pattern" } });
const outsideFunctions = {
  not: within(anyKind("statement_block", "arrow_function")),
};

export const definitions: Definitions = {
  named: grammar.query({
    rule: {
      any: [
        {
          ...anyKind(
            "function_declaration",
            "generator_function_declaration",
            "class_declaration",
            "method_definition",
          ),
          ...named("name"),
        },
        { kind: "variable_declarator", ...named("name"), ...outsideFunctions },
        { kind: "assignment_expression", ...named("left"), ...outsideFunctions },
        { kind: "pair", ...named("key"), ...outsideFunctions },
      ],
    },
    matches: ["function a() {}", "class A {}", "const a = 1;", "exports.a = 1;", "export default { a: 1 };"],
    ignores: ["run(() => { const a = 1; });", 'const { a } = require("b");'],
  }),
  declarations: grammar.query({
    rule: {
      inside: { kind: "program" },
      any: [
        anyKind("import_statement", "export_statement"),
        field("name", "$_"),
        { has: anyKind("variable_declarator") },
        { has: { kind: "assignment_expression", has: { field: "left", kind: "identifier" } } },
      ],
    },
    matches: ['import "a";', "export const a = 1;", "async function a() {}", "let a;", "a = 1;", "interface A {}"],
    ignores: ["a();", "a.b = 1;", "if (a) { let b; }"],
  }),
  nameKinds: ["identifier", "property_identifier", "shorthand_property_identifier", "private_property_identifier"],
  importStatements: grammar.query({
    rule: { kind: "import_statement" },
    matches: ['import a from "a";'],
    ignores: ["a();"],
  }),
  aliases: grammar.query({
    rule: {
      ...anyKind("import_specifier", "export_specifier"),
      all: [named("name"), field("alias", "$ALIAS")],
    },
    matches: ['import { a as b } from "a";', "export { a as b };"],
    ignores: ['import { a } from "a";'],
  }),
};
