import { within } from "../../syntax/query-rules.ts";
import { type Bodies, SAYS_UNWRITTEN } from "../parts/bodies.ts";
import { FUNCTION_KINDS, grammar } from "./grammar.ts";

export const bodies: Bodies = {
  functions: FUNCTION_KINDS.split(" "),
  blocks: ["block", "constructor_body"],
  variables: ["identifier", "this", "super"],
  blanks: /^(Collections|List|Map|Set|Optional|of|empty(List|Map|Set)?)$/,
  unwritten: grammar.query({
    rule: { kind: "throw_statement", regex: SAYS_UNWRITTEN },
    matches: ['throw new UnsupportedOperationException("Not implemented yet");'],
    ignores: ['throw new UnsupportedOperationException("read-only");'],
  }),
  abstract: grammar.query({
    rule: { kind: "method_declaration", ...within({ kind: "interface_body" }) },
    matches: ["interface A { default void b() {} }"],
    ignores: ["class A { void b() {} }"],
  }),
  methods: grammar.query({
    rule: {
      any: [
        { kind: "constructor_declaration" },
        { kind: "method_declaration", not: { has: { kind: "modifiers", regex: String.raw`\b(static|private)\b` } } },
      ],
    },
    matches: ["class A { void b() {} }"],
    ignores: ["class A { static void b() {} }"],
  }),
  hidden: grammar.query({
    rule: {
      kind: "method_declaration",
      not: { has: { kind: "modifiers", regex: String.raw`\b(public|protected)\b` } },
    },
    matches: ["class A { void b() {} }"],
    ignores: ["class A { public void b() {} }"],
  }),
};
