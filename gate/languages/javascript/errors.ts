import { anyKind } from "../../syntax/nodes.ts";
import type { QueryRule } from "../../syntax/query-rules.ts";
import { field, maybe, shaped } from "../../syntax/query-rules.ts";
import type { Errors } from "../parts/errors.ts";
import { grammar } from "./grammar.ts";

const callback: QueryRule = {
  any: [
    {
      ...anyKind("arrow_function", "function_expression"),
      all: [field("body", "$HANDLER"), maybe({ any: [field("parameter", "$ERROR"), field("parameters", "$ERROR")] })],
    },
    { regex: String.raw`^(console\.\w+|(\w+\.)?noop)$` },
  ],
};

const onRejection = (method: RegExp, position: number): QueryRule =>
  shaped("call_expression", {
    function: shaped("member_expression", { object: "$GUARDED", property: method }),
    arguments: { has: { ...callback, nthChild: position } },
  });

export const errors: Errors = {
  catches: grammar.query({
    rule: {
      any: [
        {
          kind: "catch_clause",
          all: [field("body", "$HANDLER"), maybe(field("parameter", "$ERROR"))],
          inside: field("body", "$GUARDED"),
        },
        onRejection(/^catch$/, 1),
        onRejection(/^then$/, 2),
      ],
    },
    matches: ["try { a(); } catch {}", "a().catch(() => []);", "a().catch(console.error);", "a().then(b, (e) => {});"],
    ignores: ["try { a(); } finally {}", "a().catch(next);", "a().then(() => {});"],
  }),
  calls: grammar.query({
    rule: {
      any: [
        shaped("call_expression", { function: "$CALLEE" }),
        shaped("new_expression", { constructor: "$CALLEE" as const }),
      ],
      all: [maybe(field("arguments", "$ARGUMENTS"))],
    },
    matches: ["a.b(c);", "new A;"],
    ignores: ["a.b;"],
  }),
  throws: ["throw_statement"],
  cleanUp: grammar.query({
    rule: anyKind("finally_clause", "catch_clause"),
    matches: ["try {} finally { a(); }"],
    ignores: ["a();"],
  }),
};
