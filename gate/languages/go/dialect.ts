import { derived } from "../../derived.ts";
import { checksOfCondition } from "../../facts/test-code/checks.ts";
import {
  type Declaration,
  type Dialect,
  dropsError,
  kindOf,
  markerAt,
  nameOf,
  nodesMatching,
  nodesWithText,
  type Reader,
} from "../../facts/test-code/dialect.ts";
import type { Marker } from "../../facts/test-code/model.ts";
import { chainOf, type Tokens, unquote } from "../../facts/test-code/tokens.ts";
import { nodesOfKind, type SyntaxNode } from "../../syntax/nodes.ts";

const FUNCTIONS = ["function_declaration", "method_declaration", "func_literal"];
const FAILS = /^(t|tb|tt|b|f|\w+\.T\(\))\.(Errorf?|Fatalf?|Fail|FailNow)\(|^panic\(/;
const SKIPS = /^\w+(\.T\(\))?\.Skip(f|Now)?\(/;
const NEVER_BUILT = String.raw`^//\s?(go:build|\+build)\s+(ignore|never|skip|disabled?|false|none|broken)\b[^|]*$`;

const statementsOf = (block: SyntaxNode | null): SyntaxNode[] =>
  block?.children().flatMap((child) => (child.kind() === "statement_list" ? child.children() : child)) ?? [];

/** `if diff := cmp.Diff(want, got); diff != ""` asks whether `got != want`. */
function diffAsComparison(choice: SyntaxNode, reader: Reader): Tokens | undefined {
  const { name, args } = chainOf(reader.tokens(choice.field("initializer")?.field("right"))).at(-1) ?? {};
  const [want, got] = name === "Diff" ? (args ?? []) : [];
  return want && got && [...got, reader.tokens(choice.field("condition"))[1] ?? "", ...want];
}

function skipsOf(test: Declaration, reader: Reader): Marker[] {
  if (!test.body.text().includes(".Skip")) return [];
  return nodesWithText(test.body, ["call_expression"], (text) => SKIPS.test(text)).flatMap((call) => {
    const owner = call.ancestors().find((each) => FUNCTIONS.includes(kindOf(each))) ?? test.node;
    if (!reader.alwaysRuns(call, owner.field("body") ?? owner)) return [];
    if (owner.id() === test.node.id()) return [markerAt(call, test.title, test.node)];
    const [, , method, , subtest = ""] = reader.tokens(owner.parent()?.parent());
    return method === "Run" ? [markerAt(call, `${test.title}/${unquote(subtest)}`, owner)] : [];
  });
}

const recovers = derived((reader: Reader): boolean => reader.root.text().includes("recover("));

export const go: Dialect = {
  language: "go",
  kinds: {
    calls: ["call_expression"],
    asserts: ["if_statement"],
    bindings: ["short_var_declaration", "assignment_statement", "var_spec", "const_spec"],
    functions: FUNCTIONS,
    returns: ["return_statement"],
  },

  declarations: (reader) =>
    reader.root.children().flatMap((node) => {
      const body = FUNCTIONS.includes(kindOf(node)) ? node.field("body") : null;
      const title = body ? nameOf(node) : "";
      return body && /^(Test|Fuzz|Example)(?![a-z])/.test(title) && title !== "TestMain"
        ? [{ title, suites: [], node, body }]
        : [];
    }),

  markers: (reader, tests) => [
    ...nodesMatching(reader.root, ["comment"], NEVER_BUILT)
      .slice(0, 1)
      .map((tag) => markerAt(tag, "", reader.root)),
    ...tests.flatMap((test) => skipsOf(test, reader)),
  ],

  // `t.Error(message)` is not tape's `t.error(value)`.
  onlyFails: ([owner, , method]) => owner === "t" && method === "Error",

  checks(node, reader) {
    const fails = (field: string): boolean => statementsOf(node.field(field)).some((each) => FAILS.test(each.text()));
    const condition = diffAsComparison(node, reader) ?? reader.tokens(node.field("condition"));
    if (fails("consequence")) return checksOfCondition(condition, false);
    return fails("alternative") ? checksOfCondition(condition) : [];
  },

  tables: ({ body }, reader) => nodesOfKind(body, ["range_clause"]).map((loop) => reader.tokens(loop.field("right"))),

  // `t.Error` and `t.Fatal` outlive a `recover`, which hides only a panic in the code under test.
  swallows(parent, child, reader) {
    if (!recovers(reader) || !/^(block|statement_list)$/.test(kindOf(parent)) || !/^if\b/.test(child.text()))
      return null;
    const deferred = child
      .prevAll()
      .filter((each) => each.kind() === "defer_statement")
      .map(reader.tokens);
    return deferred.some((tokens) => tokens.includes("recover") && dropsError(tokens))
      ? "a deferred `recover` hides a panic before it"
      : null;
  },
};
