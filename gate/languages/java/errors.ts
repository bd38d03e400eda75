import { anyKind } from "../../syntax/nodes.ts";
import { field, shaped } from "../../syntax/query-rules.ts";
import type { Errors } from "../parts/errors.ts";
import { grammar } from "./grammar.ts";

export const errors: Errors = {
  catches: grammar.query({
    rule: {
      ...shaped("catch_clause", { body: "$HANDLER" }),
      has: {
        ...shaped("catch_formal_parameter", { name: "$ERROR" }),
        has: { kind: "catch_type", regex: String.raw`\b(Exception|RuntimeException|Throwable)\b` },
      },
      inside: field("body", "$GUARDED"),
    },
    matches: ["try { a(); } catch (Exception e) {}", "try (A a = b()) {} catch (IOException | RuntimeException e) {}"],
    ignores: ["try { a(); } catch (IOException e) {}"],
  }),
  calls: grammar.query({
    rule: {
      any: [
        shaped("method_invocation", { name: "$CALLEE" }),
        shaped("object_creation_expression", { type: "$CALLEE" }),
      ],
      ...field("arguments", "$ARGUMENTS"),
    },
    matches: ["a.b(c);", "new A();"],
    ignores: ["int a = b.c;"],
  }),
  throws: ["throw_statement"],
  cleanUp: grammar.query({
    rule: anyKind("finally_clause", "catch_clause"),
    matches: ["try {} finally { a(); }"],
    ignores: ["a();"],
  }),
};
