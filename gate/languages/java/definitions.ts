import { anyKind } from "../../syntax/nodes.ts";
import { field, within } from "../../syntax/query-rules.ts";
import type { Definitions } from "../parts/definitions.ts";
import { grammar } from "./grammar.ts";

export const definitions: Definitions = {
  named: grammar.query({
    rule: {
      any: [
        anyKind("method_declaration", "class_declaration", "enum_declaration", "record_declaration"),
        { kind: "variable_declarator", not: within(anyKind("block", "constructor_body")) },
      ],
      ...field("name", "$NAME"),
    },
    matches: ["class A {}", "interface A { int b(); }", "interface A { int B = 1; }"],
    ignores: ["import a.B;"],
  }),
  declarations: grammar.query({
    rule: {
      inside: { kind: "program" },
      any: [anyKind("package_declaration", "import_declaration"), field("name", "$_")],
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
