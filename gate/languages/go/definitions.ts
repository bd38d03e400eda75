import { anyKind } from "../../syntax/nodes.ts";
import { field, shaped, within } from "../../syntax/query-rules.ts";
import type { Definitions } from "../parts/definitions.ts";
import { grammar } from "./grammar.ts";

export const definitions: Definitions = {
  named: grammar.query({
    rule: {
      any: [
        shaped("method_declaration", { receiver: "$OWNER" }),
        anyKind("function_declaration", "type_spec"),
        { ...anyKind("const_spec", "var_spec"), not: within({ kind: "block" }) },
      ],
      ...field("name", "$NAME"),
    },
    matches: ["func a() {}", "func (l *Lock) Open() {}", "type A int", "const A = 1"],
    ignores: ['import "a"'],
  }),
  declarations: grammar.query({
    rule: { inside: { kind: "source_file" }, pattern: "$_", not: { has: { field: "name", regex: "^init$" } } },
    matches: ["package a", "func a() {}", "var a = 1"],
    ignores: ["func init() { a() }"],
  }),
  nameKinds: ["identifier", "field_identifier", "type_identifier"],
  importStatements: grammar.query({
    rule: { kind: "import_declaration" },
    matches: ['import "a"'],
    ignores: ["var a = 1"],
  }),
};
