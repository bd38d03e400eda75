import { nodesOfKind, type SyntaxNode } from "../../syntax/nodes.ts";
import { type Dialect, kindOf, type Reader } from "./dialect.ts";
import { isName, split, type Tokens } from "./tokens.ts";

export interface Binding {
  name: string;
  value: Tokens;
  /** Where it ends, in the file. */
  end: number;
}

/** A function's body, walked once for every kind of node that bears on its assertions. */
export interface Scope {
  body: SyntaxNode;
  text: string;
  nodes(kinds: string[]): SyntaxNode[];
}

/** What a body must have in its text to hold a node of that kind. Each kind that is asked for slows a search. */
const SIGNS: Record<string, RegExp> = {
  assert_statement: /\bassert\b/,
  if_statement: /\bif\b/,
  member_expression: /\.\s*(to|should|not)\b/,
  raise_statement: /\braise\b/,
  return_expression: /\breturn\b/,
  return_statement: /\breturn\b/,
  throw_statement: /\bthrow\b/,
};

export function scopeOf(body: SyntaxNode, { kinds }: Dialect): Scope {
  const text = body.text();
  const sought = [...kinds.calls, ...kinds.asserts, ...kinds.bindings, ...kinds.returns];
  const found = nodesOfKind(
    body,
    sought.filter((kind) => SIGNS[kind]?.test(text) ?? true),
  );
  const foundKinds = found.map(kindOf);
  return { body, text, nodes: (wanted) => found.filter((_, at) => wanted.includes(foundKinds[at] ?? "")) };
}

const LONGEST_EXPANSION = 400;
const VALUE_FIELDS = ["value", "right"] as const;
const NAME_FIELDS = ["name", "left", "pattern"] as const;

export function bindingsOf(node: SyntaxNode, reader: Reader): Binding[] {
  const [names = [], values = []] = [NAME_FIELDS, VALUE_FIELDS].map((fields) =>
    split(
      reader.tokens(
        fields
          .values()
          .map((field) => node.field(field))
          .find(Boolean),
      ),
      ",",
    ),
  );
  const end = node.range().end.index;
  return names.flatMap(([name = "", more], at) => {
    const value =
      values.length === names.length ? values[at] : values[0] && [...values[0], ...(at > 0 ? [`#${at}`] : [])];
    return value && isName(name) && !more ? [{ name, value, end }] : [];
  });
}

export const bindingsIn = (nodes: SyntaxNode[], reader: Reader): Map<string, Binding[]> =>
  Map.groupBy(
    nodes.flatMap((node) => bindingsOf(node, reader)),
    ({ name }) => name,
  );

/** Replaces each variable by the value that it was last given before `position`. */
export function expand(tokens: Tokens, bindings: Map<string, Binding[]>, position: number, depth = 0): Tokens {
  if (depth > 3 || tokens.length > LONGEST_EXPANSION) return tokens;
  const expanded = tokens.flatMap((token, at) => {
    const isLabel = tokens[at - 1] === "." || tokens[at + 1] === ":" || tokens[at + 1] === "=";
    const binding = isLabel ? undefined : bindings.get(token)?.findLast(({ end }) => end <= position);
    return binding ? expand(binding.value, bindings, binding.end - 1, depth + 1) : token;
  });
  return expanded.length > LONGEST_EXPANSION ? tokens : expanded;
}
