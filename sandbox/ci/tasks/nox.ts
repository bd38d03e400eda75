import { join } from "node:path/posix";
import { Grammar } from "../../../gate/syntax/grammar.ts";
import { kindOf, nodesOfKind, type SyntaxNode } from "../../../gate/syntax/nodes.ts";
import { quote, unquote } from "../../ecosystems/shell.ts";
import { type Opener, UNKNOWN } from "./task.ts";

const python = new Grammar({ python: [".py"] });

const textOf = (string: SyntaxNode): string =>
  nodesOfKind(string, ["string_content"])
    .map((part) => part.text())
    .join("");

/** An argument of `session.run` as shell words. `constants` are the file's variables. */
function wordsOf(node: SyntaxNode, constants: Map<string, SyntaxNode>): string[] {
  const kind = kindOf(node);
  if (kind === "string") return nodesOfKind(node, ["interpolation"]).length > 0 ? [UNKNOWN] : [quote(textOf(node))];
  if (["keyword_argument", "comment"].includes(kind) || node.text() === "session.posargs") return [];
  if (/^(argument_list|list_splat|list|tuple|parenthesized_expression|boolean_operator)$/.test(kind))
    return node.children().flatMap((child) => (child.isNamed() ? wordsOf(child, constants) : []));
  const value = constants.get(node.text());
  return value ? wordsOf(value, new Map()) : [UNKNOWN];
}

/** The plain strings that a session puts in `session.env`, and that one call passes as `env`. */
function variablesOf(session: SyntaxNode, args: SyntaxNode): Record<string, string> {
  const assigned = nodesOfKind(session, ["assignment"])
    .filter((node) => node.field("left")?.field("value")?.text() === "session.env")
    .map((node) => [node.field("left")?.field("subscript"), node.field("right")]);
  const passed = nodesOfKind(args, ["keyword_argument"])
    .filter((node) => node.field("name")?.text() === "env")
    .flatMap((node) => nodesOfKind(node, ["pair"]).map((pair) => [pair.field("key"), pair.field("value")]));
  const isPlain = (node: SyntaxNode | null | undefined): node is SyntaxNode =>
    !!node && kindOf(node) === "string" && nodesOfKind(node, ["interpolation"]).length === 0;
  return Object.fromEntries(
    [...assigned, ...passed].flatMap(([key, value]) =>
      isPlain(key) && isPlain(value) ? [[textOf(key), textOf(value)]] : [],
    ),
  );
}

export const nox: Opener = async ({ tree, program, words, folder }) => {
  if (program !== "nox") return null;
  const source = await tree.read(join(folder, "noxfile.py"));
  if (source === null) return [];
  const root = python.parse(source);
  const constants = new Map(
    nodesOfKind(root, ["assignment"]).flatMap((node) => {
      const value = node.field("right");
      return value ? [[node.field("left")?.text() ?? "", value] as const] : [];
    }),
  );
  const from = words.findIndex((word) => /^(-[se]|--sessions?)(=|$)/.test(word));
  const usual = constants.get("nox.options.sessions");
  const asked = from < 0 ? usual && wordsOf(usual, constants) : words.slice(from).flatMap((word) => word.split("="));
  return nodesOfKind(root, ["decorated_definition"]).flatMap((session) => {
    const renamed = session
      .child(0)
      ?.find({ rule: { kind: "keyword_argument", regex: "^name\\b" } })
      ?.field("value");
    const name = renamed ? textOf(renamed) : (session.field("definition")?.field("name")?.text() ?? "");
    if (asked && !asked.map(unquote).includes(name)) return [];
    const argumentsTo = (method: string): SyntaxNode[] =>
      nodesOfKind(session, ["call"]).flatMap(
        (call) => (call.field("function")?.text().endsWith(method) && call.field("arguments")) || [],
      );
    const installs = argumentsTo(".install").map((args) => wordsOf(args, constants));
    return argumentsTo(".run").map((args) => {
      const env = variablesOf(session, args);
      return { script: wordsOf(args, constants).join(" "), folder, name, installs, env };
    });
  });
};
