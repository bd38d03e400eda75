import { anyKind } from "../../syntax/nodes.ts";
import { field, holding, maybe, oneOf, shaped } from "../../syntax/query-rules.ts";
import type { Errors } from "../parts/errors.ts";
import { grammar } from "./grammar.ts";

const everything = { kind: "identifier", ...oneOf("Exception|BaseException") };

export const errors: Errors = {
  catches: grammar.query({
    rule: {
      any: [
        {
          kind: "except_clause",
          any: [{ regex: String.raw`^except\s*:` }, { has: { ...everything, stopBy: { kind: "block" } } }],
          all: [
            { has: { kind: "block", pattern: "$HANDLER" } },
            maybe({ has: { kind: "as_pattern", ...field("alias", "$ERROR") } }),
          ],
          inside: field("body", "$GUARDED"),
        },
        {
          kind: "with_clause",
          ...holding(shaped("call", { function: /\bsuppress$/, arguments: { has: everything } })),
          inside: field("body", "$GUARDED"),
        },
      ],
    },
    matches: [
      "try: a()\nexcept: pass",
      "try: a()\nexcept (KeyError, Exception) as e: pass",
      "with contextlib.suppress(Exception): a()",
    ],
    ignores: ["try: a()\nexcept KeyError: raise Exception()", "with suppress(KeyError): a()"],
  }),
  calls: grammar.query({
    rule: shaped("call", { function: "$CALLEE", arguments: "$ARGUMENTS" }),
    matches: ["a.b(c)"],
    ignores: ["a.b"],
  }),
  throws: ["raise_statement"],
  cleanUp: grammar.query({
    rule: {
      any: [
        anyKind("finally_clause", "except_clause"),
        shaped("function_definition", { name: oneOf("__del__|__a?exit__") }),
      ],
    },
    matches: ["try: a()\nfinally: b()", "def __del__(self): a()"],
    ignores: ["def a(): b()"],
  }),
};
