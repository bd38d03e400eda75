import { anyKind } from "../../syntax/nodes.ts";
import { field, shaped, within } from "../../syntax/query-rules.ts";
import type { Definitions } from "../parts/definitions.ts";
import { grammar } from "./grammar.ts";
import { importStatements } from "./imports.ts";

export const definitions: Definitions = {
  named: grammar.query({
    rule: {
      any: [
        { ...anyKind("function_definition", "class_definition"), ...field("name", "$NAME") },
        {
          kind: "assignment",
          ...field("left", "$NAME"),
          not: within({ kind: "function_definition" }),
        },
      ],
    },
    matches: ["def a(): pass", "class A: pass", "A: int = 1"],
    ignores: ["a(b=1)"],
  }),
  declarations: grammar.query({
    rule: {
      inside: { kind: "module" },
      any: [
        anyKind("import_statement", "import_from_statement", "function_definition", "class_definition"),
        { kind: "expression_statement", has: { kind: "assignment", has: { field: "left", kind: "identifier" } } },
      ],
    },
    matches: ["import a", "async def a(): pass", "A = 1"],
    // A decorator may register its function with the old code.
    ignores: ["a()", "a.b = 1", "@app.route\ndef a(): pass"],
  }),
  nameKinds: ["identifier"],
  importStatements,
  aliases: grammar.query({
    rule: shaped("aliased_import", { name: "$NAME", alias: "$ALIAS" }),
    matches: ["from a import b as c"],
    ignores: ["from a import b"],
  }),
};
