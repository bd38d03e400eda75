import { anyKind, kindOf, type SyntaxNode } from "../../syntax/nodes.ts";
import { field, maybe, oneOf, type QueryRule, shaped } from "../../syntax/query-rules.ts";
import type { Errors } from "../parts/errors.ts";
import { grammar } from "./grammar.ts";

/** Methods that hand on the errors of what they are called on. */
const PASSES_ON =
  /^(map_err|(with_)?context|wrap_err(_with)?|inspect(_err)?|collect|sum|transpose|into|filter|copied|cloned)$/;
/** And those of the function that they are given. */
const APPLIES = /^(map|and_then|try_for_each)$/;
/** An `Option` is unwrapped too, and only a name tells the two apart. */
const GIVES_RESULT =
  /(^|[.:])(parse|read|write|load|save|open|create|decode|try_|from_(str|utf8|slice|reader))[a-z0-9_]*(::<.*>)?\(/;

function sourcesOf(node: SyntaxNode | null | undefined): string[] {
  if (!node) return [];
  switch (kindOf(node)) {
    case "identifier":
    case "field_identifier":
      return [node.text()];
    case "scoped_identifier":
      return sourcesOf(node.field("name"));
    case "generic_function":
      return sourcesOf(node.field("function"));
    case "macro_invocation":
      return sourcesOf(node.field("macro"));
    case "closure_expression":
      return sourcesOf(node.field("body"));
    case "await_expression":
      return sourcesOf(node.child(0));
    case "block":
    case "arguments":
    case "parenthesized_expression":
      return sourcesOf(node.children().findLast((child) => child.isNamed()));
    case "call_expression":
      return sourcesOfCall(node);
    default:
      return [];
  }
}

function sourcesOfCall(call: SyntaxNode): string[] {
  const written = call.field("function");
  const callee = kindOf(written) === "generic_function" ? written?.field("function") : written;
  if (kindOf(callee) !== "field_expression") return sourcesOf(callee).filter((name) => !/^(Ok|Some)$/.test(name));
  const [name, receiver] = [callee?.field("field")?.text() ?? "", callee?.field("value")];
  if (APPLIES.test(name)) return [...sourcesOf(call.field("arguments")), ...sourcesOf(receiver)];
  return PASSES_ON.test(name) ? sourcesOf(receiver) : [name];
}

const method = (names: string, receiver: QueryRule = {}): QueryRule =>
  shaped("call_expression", {
    function: shaped("field_expression", { value: { pattern: "$GUARDED", ...receiver }, field: oneOf(names) }),
  });
const takesOk = { all: [field("pattern", /^Ok\(/), field("value", "$GUARDED")] };
const anyError = { regex: String.raw`^Err\((\.\.|[a-z_]+)\)$`, pattern: "$ERROR" };
const anyFunction = anyKind("function_item", "closure_expression");
const givesResult = { kind: "function_item", ...field("return_type", /Result/) };
const onResult = { ...shaped("match_expression", { value: "$GUARDED" }), ...field("body", /Ok\(/) };

export const errors: Errors = {
  calls: grammar.query({
    rule: {
      any: [
        shaped("call_expression", { function: "$CALLEE", arguments: "$ARGUMENTS" }),
        { ...shaped("macro_invocation", { macro: "$CALLEE" }), has: { kind: "token_tree", pattern: "$ARGUMENTS" } },
      ],
    },
    matches: ["fn f() { a.b(c) }", "fn f() { a!(b) }"],
    ignores: ["fn f() { a.b }"],
  }),
  throws: [],
  cleanUp: grammar.query({
    rule: shaped("impl_item", { trait: /^Drop$/ }),
    matches: ["impl Drop for A {}"],
    ignores: ["impl A {}"],
  }),
  values: {
    discards: grammar.query({
      rule: {
        any: [
          method("ok|unwrap_or|unwrap_or_default|flatten"),
          {
            all: [
              method("unwrap_or_else"),
              field("arguments", {
                has: shaped("closure_expression", {
                  parameters: { pattern: "$ERROR", regex: "[_a-z]" },
                  body: "$HANDLER",
                }),
              }),
            ],
          },
          {
            all: [
              method("filter_map|map_while|flat_map"),
              field("arguments", /^\((Result::ok|\|[a-z_]+\| [a-z_]+\.ok\(\))\)$/),
            ],
          },
          shaped("let_declaration", { pattern: /^_$/, value: "$GUARDED" }),
          shaped("assignment_expression", { left: /^_$/, right: "$GUARDED" }),
          { kind: "let_declaration", all: [takesOk, field("alternative", "$HANDLER")] },
          { kind: "if_expression", all: [field("condition", takesOk), maybe(field("alternative", "$HANDLER"))] },
          shaped("if_expression", {
            condition: shaped("let_condition", { pattern: anyError, value: "$GUARDED" }),
            consequence: "$HANDLER",
          }),
          shaped("if_expression", { condition: method("is_err"), consequence: "$HANDLER" }),
          {
            ...shaped("match_arm", { pattern: { any: [anyError, { regex: "^_$" }] }, value: "$HANDLER" }),
            not: { follows: { stopBy: "end", ...field("pattern", anyError) } },
            inside: { inside: onResult },
          },
        ],
      },
      matches: [
        "fn f() { a().unwrap_or_default() }",
        "fn f() { let _ = a(); }",
        "fn f() { a.map(b).filter_map(Result::ok) }",
        "fn f() { if let Ok(v) = a() {} }",
        "fn f() { let Ok(v) = a() else { return }; }",
        "fn f() { match a() { Ok(v) => v, Err(_) => 0 } }",
      ],
      ignores: ["fn f() { a()? }", "fn f() { match a() { Ok(v) => v, Err(Gone) => 0, Err(e) if e.gone() => 1 } }"],
    }),
    propagations: grammar.query({
      rule: {
        any: [
          {
            kind: "try_expression",
            has: { pattern: "$GUARDED", nthChild: 1 },
            not: { inside: { stopBy: anyFunction, kind: "function_item", ...field("return_type", /^Option</) } },
          },
          method("unwrap|expect", { regex: GIVES_RESULT.source }),
          onResult,
          {
            kind: "call_expression",
            pattern: "$GUARDED",
            any: [
              { nthChild: { position: 1, reverse: true }, inside: { kind: "block", inside: givesResult } },
              { inside: { kind: "return_expression", inside: { ...givesResult, stopBy: anyFunction } } },
            ],
          },
        ],
      },
      matches: ["fn f() { a()?; }", "fn f() { a.parse().unwrap(); }", "fn f() -> Result<A> { a() }"],
      ignores: ["fn f() -> Option<A> { a()?; }", "fn f() { a.first().unwrap(); }", "fn f() -> A { a() }"],
    }),
    plainlyAnError: /\.parse(::<\w+>)?\(\)\s*\.unwrap_or(_default)?\([^()]*\)$|^let _ = (std::)?fs::write\(/,
    fallible: /->.*Result\b/,
    sourcesOf,
  },
};
