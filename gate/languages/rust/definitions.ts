import { anyKind } from "../../syntax/nodes.ts";
import { field, shaped, within } from "../../syntax/query-rules.ts";
import type { Definitions } from "../parts/definitions.ts";
import { grammar } from "./grammar.ts";

const name = field("name", "$NAME");

export const definitions: Definitions = {
  named: grammar.query({
    rule: {
      any: [
        { ...anyKind("function_item", "struct_item", "enum_item", "trait_item", "macro_definition"), ...name },
        shaped("impl_item", { type: "$NAME" }),
        { ...anyKind("const_item", "static_item"), ...name, not: within({ kind: "block" }) },
      ],
    },
    matches: ["fn a() {}", "impl<T> A<T> {}", "const A: u8 = 1;"],
    ignores: ["use a::b;"],
  }),
  declarations: grammar.query({
    rule: {
      inside: { kind: "source_file" },
      any: [anyKind("use_declaration", "attribute_item"), field("name", "$_")],
    },
    matches: ["pub fn a() {}", "#[derive(Debug)]", "pub use a::b;", "mod a;"],
    // Old code may run an implementation without naming it.
    ignores: ["impl Drop for A {}", "register!(a);"],
  }),
  nameKinds: ["identifier", "field_identifier", "type_identifier"],
  importStatements: grammar.query({ rule: { kind: "use_declaration" }, matches: ["use a::b;"], ignores: ["mod a;"] }),
  aliases: grammar.query({
    rule: shaped("use_as_clause", { path: "$NAME", alias: "$ALIAS" }),
    matches: ["use a::b as c;"],
    ignores: ["use a::b;"],
  }),
};
