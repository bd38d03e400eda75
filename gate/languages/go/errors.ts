import { anyKind, kindOf } from "../../syntax/nodes.ts";
import { field, maybe, type QueryRule, shaped } from "../../syntax/query-rules.ts";
import type { Errors } from "../parts/errors.ts";
import { FUNCTION_KINDS, grammar } from "./grammar.ts";

const ERROR = "(e|err[A-Za-z0-9]*|[A-Za-z]+Err(or)?)";
const anyFunction = anyKind(...FUNCTION_KINDS.split(" "));
const last = { nthChild: { position: 1, reverse: true } };
const call = { kind: "call_expression", pattern: "$GUARDED" };
const inFunction = (rule: QueryRule): QueryRule => ({ inside: { ...anyFunction, stopBy: anyFunction, all: [rule] } });

/** Gives a call's last result this name. */
const assigns = (name: QueryRule): QueryRule => ({
  ...anyKind("short_var_declaration", "assignment_statement"),
  all: [field("left", { has: { ...name, ...last } }), field("right", { has: call })],
});
const assignsError = assigns({ regex: `^${ERROR}$`, pattern: "$ERROR" });
const compares = (operator: string): QueryRule => ({
  regex: `(^| )${ERROR} ${operator} nil`,
  not: { regex: "(?s)[eE]rr.*[eE]rr" },
});

/** An `if` on the error that it, or the statement before it, was given. */
const check = (rule: QueryRule): QueryRule => ({
  kind: "if_statement",
  all: [rule],
  any: [
    field("initializer", assignsError),
    {
      follows: { ...assignsError, stopBy: { not: anyKind("comment", "if_statement") } },
      not: {
        any: [field("initializer", /./), { precedes: { regex: "[ (]err([ ,)]|$)", not: { regex: "err :?= " } } }],
      },
    },
  ],
});

/** A bare `return` hands on an error that is a named result. */
const returnsNamed: QueryRule = {
  all: [field("consequence", /return\s*\}$/), inFunction(field("result", /[a-zA-Z] error\)$/))],
};
const recovery = { kind: "call_expression", regex: String.raw`^recover\(\)$` };
const recovered = { kind: "short_var_declaration", all: [field("left", "$ERROR"), field("right", { has: recovery })] };

export const errors: Errors = {
  catches: grammar.query({
    rule: {
      kind: "defer_statement",
      has: shaped("call_expression", {
        function: shaped("func_literal", {
          body: {
            has: { ...recovery, stopBy: "end" },
            any: [
              {
                has: { ...shaped("if_statement", { initializer: recovered, consequence: "$HANDLER" }), stopBy: "end" },
              },
              { pattern: "$HANDLER", all: [maybe({ has: { ...recovered, stopBy: "end" } })] },
            ],
          },
        }),
      }),
      inside: { kind: "block", pattern: "$GUARDED", stopBy: "end" },
    },
    matches: [
      "func f() { defer func() { recover() }() }",
      "func f() { defer func() { if r := recover(); r != nil {} }() }",
    ],
    ignores: ["func f() { defer func() { a() }() }"],
  }),
  calls: grammar.query({
    rule: shaped("call_expression", { function: "$CALLEE", arguments: "$ARGUMENTS" }),
    matches: ["func f() { a.b(c) }"],
    ignores: ["var a = b.c"],
  }),
  throws: [],
  cleanUp: grammar.query({
    rule: { kind: "defer_statement" },
    matches: ["func f() { defer a() }"],
    ignores: ["func f() { a() }"],
  }),
  values: {
    discards: grammar.query({
      rule: {
        any: [
          assigns({ regex: "^_$" }),
          { kind: "expression_statement", has: call },
          check({
            all: [field("condition", compares("!=")), field("consequence", "$HANDLER")],
            not: returnsNamed,
          }),
          check({
            all: [field("condition", compares("==")), maybe(field("alternative", "$HANDLER"))],
            not: field("consequence", /return|break/),
          }),
        ],
      },
      matches: [
        "func f() { v, _ := a() }",
        "func f() { a() }",
        "func f() { v, err := a()\nif err != nil { return } }",
        "func f() { if v, err := a(); err == nil { b = v } }",
      ],
      ignores: [
        "func f() { _, err := a() }",
        "func f() { if err := a(); err != nil && err != io.EOF { return } }",
        "func f() (err error) { if err = a(); err != nil { return } }",
      ],
    }),
    propagations: grammar.query({
      rule: {
        any: [
          assignsError,
          { kind: "return_statement", has: { has: { ...call, ...last } }, ...inFunction(field("result", /error\)?$/)) },
        ],
      },
      matches: ["func f() { v, err := a() }", "func f() error { return a() }"],
      ignores: ["func f() { v, ok := a() }", "func f() int { return a() }"],
    }),
    plainlyAnError: /^((\w+, )?_ :?= )?(strconv\.(Atoi|Parse)|(time|url)\.Parse|\w+\.Unmarshal\(|os\.WriteFile)/,
    fallible: /error\)?$/,
    sourcesOf(guarded) {
      const callee = guarded.field("function");
      return [(kindOf(callee) === "selector_expression" ? callee?.field("field") : callee)?.text() ?? ""];
    },
  },
};
