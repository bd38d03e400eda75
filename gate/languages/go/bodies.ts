import { anyKind } from "../../syntax/nodes.ts";
import { field, shaped } from "../../syntax/query-rules.ts";
import { type Bodies, SAYS_UNWRITTEN } from "../parts/bodies.ts";
import { FUNCTION_KINDS, grammar } from "./grammar.ts";

const declared = anyKind("function_declaration", "method_declaration");

export const bodies: Bodies = {
  functions: FUNCTION_KINDS.split(" "),
  blocks: ["block", "statement_list"],
  variables: ["identifier"],
  blanks: /^(make|new)$/,
  idle: /^_(, _)* = \w+(, \w+)*$/,
  unwritten: grammar.query({
    rule: {
      regex: SAYS_UNWRITTEN,
      any: [
        shaped("call_expression", { function: /^panic$/ }),
        {
          kind: "return_statement",
          regex: String.raw`\b(errors\.New|fmt\.Errorf)\(|ErrNotImplemented`,
          not: { has: { stopBy: "end", kind: "block" } },
        },
      ],
    },
    matches: ['func f() { panic("TODO") }', 'func f() error { return errors.New("not implemented") }'],
    ignores: ['func f() { panic("unreachable") }', 'func f() string { return "todo" }'],
  }),
  abstract: grammar.query({
    rule: { ...declared, follows: { stopBy: "end", kind: "comment", regex: "^//go:build " } },
    matches: ["//go:build windows\npackage a\nfunc f() {}"],
    ignores: ["package a\nfunc f() {}"],
  }),
  methods: grammar.query({
    rule: { kind: "method_declaration" },
    matches: ["func (a A) f() {}"],
    ignores: ["func f() {}"],
  }),
  hidden: grammar.query({
    rule: { ...declared, ...field("name", /^[a-z_]/) },
    matches: ["func f() {}"],
    ignores: ["func F() {}"],
  }),
};
