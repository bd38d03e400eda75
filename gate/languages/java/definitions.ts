import { anyKind } from "../../syntax/nodes.ts";
import type { Definitions } from "../parts/definitions.ts";
import { grammar } from "./grammar.ts";

export const definitions: Definitions = {
  named: grammar.query({
    rule: {
      any: [
        anyKind("method_declaration", "class_declaration", "enum_declaration", "record_declaration"),
        { kind: "variable_declarator", not: { inside: { ...anyKind("block", "constructor_body"), stopBy: "end" } } },
      ],
      has: { field: "name", pattern: "$NAME" },
    },
    matches: ["class A {}", "interface A { int b(); }", "interface A { int B = 1; }"],
    ignores: ["import a.B;"],
  }),
  declarations: grammar.query({
    rule: {
      inside: { kind: "program" },
      any: [anyKind("package_declaration", "import_declaration"), { has: { field: "name", pattern: "$_" } }],
    },
    matches: ["package a;", "public class A {}"],
    ignores: ["a();"],
  }),
  nameKinds: ["identifier", "type_identifier"],
  importStatements: grammar.query({
    rule: { kind: "import_declaration" },
    matches: ["import a.B;"],
    ignores: ["package a;"],
  }),
};
