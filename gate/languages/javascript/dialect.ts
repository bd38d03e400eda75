import { derived } from "../../derived.ts";
import {
  type Declaration,
  type Dialect,
  dropsError,
  kindOf,
  markerAt,
  nodesMatching,
  nodesWithText,
  type Reader,
} from "../../facts/test-code/dialect.ts";
import { failureChecks } from "../../facts/test-code/failures.ts";
import type { Marker } from "../../facts/test-code/model.ts";
import { chainOf, type Link, split, type Tokens, unquote } from "../../facts/test-code/tokens.ts";
import { firstLine, nodesOfKind, type SyntaxNode } from "../../syntax/nodes.ts";

const FUNCTIONS = ["arrow_function", "function_expression", "function_declaration"];
const RUNNER = /^([xf]?)(test|it|specify|describe|suite|context)$/;
const SUITE = /^[xf]?(describe|suite|context)$/;
const MODIFIER =
  /^(|skip|only|todo|each|for|concurrent|sequential|serial|skipIf|runIf|fails|failing|fixme|describe|test|if)$/;
const SWITCHED_OFF = /^(skip|todo|fails|failing|fixme|expectFailure)$/;
const ASYNC_ASSERTION = /^assert\.(rejects|doesNotReject)\(|^expect\([^;{]*\)\s*\.(resolves|rejects)\b/;
const WAITS_BY_ITSELF = /from ["'](bun:test|vitest)["']/;
const RENAMING_IMPORT = /\b([xf]?(?:test|it|describe|suite)|skip|only|todo) as (\w+)/g;
const DESTRUCTURING = /\b(?:const|let|var) \{\s*(skip|only|todo)(?:: (\w+))?\s*\} = (test|it|describe)\b/g;

interface Registration {
  node: SyntaxNode;
  title: string;
  links: Link[];
  callback: SyntaxNode | undefined;
  options: SyntaxNode | undefined;
}

/** Other names that the file has for `test`, `test.skip` and the like. */
function aliasesOf(reader: Reader): Map<string, Tokens> {
  const text = reader.root.text();
  const aliases = new Map<string, Tokens>();
  for (const [, name = "", alias = ""] of text.matchAll(RENAMING_IMPORT))
    aliases.set(alias, RUNNER.test(name) ? [name] : ["test", ".", name]);
  for (const [, name = "", alias = name, runner = ""] of text.matchAll(DESTRUCTURING))
    aliases.set(alias, [runner, ".", name]);
  if (!/[=?:]\s*[xf]?(test|it|describe)\b[\w.]*\s*([;,:\n]|$)/.test(text)) return aliases;
  for (const node of nodesMatching(
    reader.root,
    ["variable_declarator"],
    String.raw`^\w+\s*=[^{}]*\b[xf]?(test|it|describe)\b[\w.]*$`,
  )) {
    const [name = "", , ...value] = reader.tokens(node);
    aliases.set(name, chosen(value, reader));
  }
  return aliases;
}

/** The branch that `condition ? test.skip : test` takes, or a plain `test` when that depends on the circumstances. */
function chosen(tokens: Tokens, reader: Reader): Tokens {
  const [condition = [], branches] = split(tokens, "?");
  if (!branches) return tokens;
  const truth = reader.truth(condition);
  if (truth !== undefined) return split(branches, ":")[truth ? 0 : 1] ?? [];
  return branches
    .filter((token) => RUNNER.test(token))
    .slice(0, 1)
    .map((name) => name.replace(RUNNER, "$2"));
}

const registrationsOf = derived((reader: Reader): Registration[] => {
  const aliases = aliasesOf(reader);
  const callees = new Set<number | undefined>();
  const start = String.raw`^(\(|(t\.|tap\.)?([xf]?(test|it|specify|describe|suite|context)|${["skip", "only", "todo", ...aliases.keys()].join("|")})\b)`;
  return nodesMatching(reader.root, ["call_expression"], start).flatMap((node) => {
    // The inner call of `test.each(rows)(…)` comes after the outer one.
    if (callees.has(node.id())) return [];
    const called = node.field("function");
    callees.add(called?.id());
    const callee = reader.tokens(called);
    const [first = "", ...rest] = callee[0] === "(" ? chosen(callee.slice(1, -1), reader) : callee;
    const links = chainOf([...(aliases.get(first) ?? [/^(t|tap)$/.test(first) ? "test" : first]), ...rest]);
    if (
      !RUNNER.test(links[0]?.name ?? "") ||
      !links.slice(1).every(({ name }) => MODIFIER.test(name) || name.includes("|"))
    )
      return [];
    const args = (node.field("arguments")?.children() ?? [])
      .map((arg) => ({ arg, kind: kindOf(arg) }))
      .filter(({ kind }) => /^\w/.test(kind) && kind !== "comment");
    const callback = args.find(({ kind }) => FUNCTIONS.includes(kind))?.arg;
    if (!callback && (/^(t|context)$/.test(first) || !/string/.test(args[0]?.kind ?? ""))) return [];
    const title = args[0]?.arg === callback ? "" : reader.tokens(args[0]?.arg).map(unquote).join("");
    return [{ node, title, links, callback, options: args.find(({ kind }) => kind === "object")?.arg }];
  });
});

const isSuite = ({ links }: Registration): boolean => links.some(({ name }) => SUITE.test(name));

function markerKindOf({ links, options }: Registration, reader: Reader): Marker["kind"] | null {
  const settings = split(reader.tokens(options).slice(1, -1), ",").flatMap(([key = "", , ...value]) =>
    reader.truth(value.length > 0 ? value : [key]) ? [unquote(key)] : [],
  );
  const conditions = links.flatMap(({ name, args }) => {
    const skipsWhen = { skipIf: true, runIf: false, if: false }[name];
    return skipsWhen !== undefined && reader.truth(args?.[0] ?? []) === skipsWhen ? ["skip"] : [];
  });
  const prefix = { x: "skip", f: "only" }[links[0]?.name[0] ?? ""] ?? "";
  const words = [prefix, ...links.map(({ name }) => name), ...settings, ...conditions];
  if (words.includes("only")) return "only";
  return words.some((word) => SWITCHED_OFF.test(word)) ? "skip" : null;
}

/** `t.skip()` or `this.skip()` in a test's body. */
function skipsInside(
  { node, title, callback }: Pick<Registration, "node" | "title" | "callback">,
  reader: Reader,
): Marker[] {
  const body = callback?.field("body");
  if (!body || !/\b(skip|todo|pending|fixme)\(/.test(body.text())) return [];
  return nodesMatching(
    body,
    ["call_expression"],
    String.raw`^((t|this|ctx|context|test)\.(skip|todo|fixme)|skip|pending)\(`,
  )
    .filter((call) => {
      const [condition = ["true"], ...rest] = chainOf(reader.tokens(call)).at(-1)?.args ?? [];
      return reader.truth(condition) && rest.flat().length <= 1 && reader.alwaysRuns(call, body);
    })
    .map((call) => markerAt(call, title, node));
}

const skipsInHooks = (reader: Reader): Marker[] =>
  (/\bskip\(/.test(reader.root.text())
    ? nodesMatching(reader.root, ["call_expression"], String.raw`^before(Each|All)?\(`)
    : []
  ).flatMap((node) => {
    const callback = node
      .field("arguments")
      ?.children()
      .find((arg) => FUNCTIONS.includes(kindOf(arg)));
    return skipsInside({ node, title: node.field("function")?.text() ?? "", callback }, reader);
  });

const isInBranch = (node: SyntaxNode, reader: Reader): boolean =>
  node
    .ancestors()
    .some(
      (each) =>
        /^(if_statement|ternary_expression|catch_clause)$/.test(kindOf(each)) &&
        !reader.truth(reader.tokens(each.field("condition"))),
    );

function swallowsInPromise(call: SyntaxNode, child: SyntaxNode, reader: Reader): string | null {
  const isDropped = kindOf(call.parent()) === "expression_statement";
  const callee = call.field("function");
  const method = callee?.field("property")?.text() ?? callee?.text() ?? "";
  if (callee?.id() === child.id()) {
    return method === "catch" && dropsError(reader.tokens(call.field("arguments")))
      ? "`.catch` drops its failure"
      : null;
  }
  if (method === "allSettled" && kindOf(call.parent()?.parent()) === "expression_statement")
    return "`Promise.allSettled` drops its failure";
  const runsLater =
    /^(then|setTimeout|setImmediate)$/.test(method) || (method === "forEach" && /^\(\s*async\b/.test(child.text()));
  if (!isDropped || !runsLater) return null;
  const isWaitedFor = call
    .ancestors()
    .some(
      (each) =>
        FUNCTIONS.includes(kindOf(each)) &&
        /\b(done|resolve|end|plan|useFakeTimers|advanceTimers\w*|tick)\b/.test(each.text()),
    );
  return isWaitedFor ? null : "the test ends without waiting for it";
}

/** Jest's table in a template literal, as a list of rows. */
function templateTables(callee: SyntaxNode | null, reader: Reader): Tokens[] {
  const template = callee?.field("arguments");
  if (template?.kind() !== "template_string") return [];
  const cells = template.children().filter((child) => child.kind() === "template_substitution");
  const rows = [...Map.groupBy(cells, firstLine).values()];
  return [["[", ...rows.flatMap((row) => ["[", ...row.flatMap(reader.tokens), "]", ","]), "]"]];
}

export const javascript: Dialect = {
  language: "javascript",
  kinds: {
    calls: ["call_expression", "member_expression"],
    asserts: ["throw_statement"],
    bindings: ["variable_declarator", "assignment_expression"],
    functions: FUNCTIONS,
    returns: ["return_statement"],
  },

  declarations(reader) {
    const registrations = registrationsOf(reader);
    const titles = new Map(registrations.map(({ node, title }) => [node.id(), title]));
    return registrations.flatMap((each): Declaration[] => {
      const body = each.callback?.field("body");
      if (!body || isSuite(each)) return [];
      const around = each.node.ancestors();
      const loop = around.find((node) => node.kind() === "for_in_statement")?.field("right");
      const suites = around.flatMap((node) => titles.get(node.id()) ?? []).reverse();
      return [{ title: each.title, suites, node: each.node, body, attributes: loop ? [loop] : [] }];
    });
  },

  markers: (reader) => [
    ...skipsInHooks(reader),
    ...registrationsOf(reader).flatMap((each) => {
      const kind = markerKindOf(each, reader);
      if (!kind) return skipsInside(each, reader);
      return kind === "skip" && isInBranch(each.node, reader) ? [] : [markerAt(each.node, each.title, each.node, kind)];
    }),
  ],

  checks: (node, reader) => failureChecks(node, reader),

  tables({ node, body, attributes = [] }, reader) {
    const each = chainOf(reader.tokens(node.field("function"))).find(({ name }) => name === "each" || name === "for");
    const loops = nodesOfKind(body, ["for_in_statement"]).map((loop) => loop.field("right"));
    const lists = nodesWithText(body, ["member_expression"], (text) => text.endsWith(".forEach")).map((call) =>
      call.field("object"),
    );
    return [
      ...(each?.args ?? templateTables(node.field("function"), reader)),
      ...[...attributes, ...loops, ...lists].map(reader.tokens),
    ];
  },

  swallows(parent, child, reader) {
    if (parent.kind() === "expression_statement" && ASYNC_ASSERTION.test(child.text())) {
      return WAITS_BY_ITSELF.test(reader.root.text()) ? null : "it is not awaited";
    }
    if (parent.kind() === "call_expression") return swallowsInPromise(parent, child, reader);
    if (parent.kind() !== "try_statement" || parent.field("body")?.id() !== child.id()) return null;
    if (/^finally\s*\{\s*return\b/.test(parent.field("finalizer")?.text() ?? ""))
      return "a `finally` returns past its failure";
    const handler = parent.field("handler");
    return handler && dropsError(reader.tokens(handler)) ? "a `catch` drops its failure" : null;
  },
};
