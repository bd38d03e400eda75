import { anyKind } from "../../syntax/nodes.ts";
import type { Definitions } from "../parts/definitions.ts";
import { grammar } from "./grammar.ts";

const name = { has: { field: "name", pattern: "$NAME" } };

export const definitions: Definitions = {
  named: grammar.query({
    rule: {
      any: [
        { ...anyKind("function_item", "struct_item", "enum_item", "trait_item", "macro_definition"), ...name },
        { kind: "impl_item", has: { field: "type", pattern: "$NAME" } },
        { ...anyKind("const_item", "static_item"), ...name, not: { inside: { kind: "block", stopBy: "end" } } },
      ],
    },
    matches: ["fn a() {}", "impl<T> A<T> {}", "const A: u8 = 1;"],
    ignores: ["use a::b;"],
  }),
  declarations: grammar.query({
    rule: {
      inside: { kind: "source_file" },
      any: [anyKind("use_declaration", "attribute_item"), { has: { field: "name", pattern: "$_" } }],
    },
    matches: ["pub fn a() {}", "#[derive(Debug)]", "pub use a::b;", "mod a;"],
    // Old code may run an implementation without naming it.
    ignores: ["impl Drop for A {}", "register!(a);"],
  }),
  nameKinds: ["identifier", "field_identifier", "type_identifier"],
  importStatements: grammar.query({ rule: { kind: "use_declaration" }, matches: ["use a::b;"], ignores: ["mod a;"] }),
  aliases: grammar.query({
    rule: {
      kind: "use_as_clause",
      all: [{ has: { field: "path", pattern: "$NAME" } }, { has: { field: "alias", pattern: "$ALIAS" } }],
    },
    matches: ["use a::b as c;"],
    ignores: ["use a::b;"],
  }),
};
