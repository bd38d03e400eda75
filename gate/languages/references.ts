import { firstLine, type SyntaxNode } from "../syntax/nodes.ts";
import type { Reference } from "./parts/imports.ts";

export const reference = (kind: Reference["kind"], node: SyntaxNode, text = node.text()): Reference => ({
  kind,
  text,
  line: firstLine(node),
});

/** A string literal's text, less its prefix and quotes. */
export const quoted = (kind: Reference["kind"], literal: SyntaxNode): Reference =>
  reference(kind, literal, literal.text().replace(/^\w*#*["'`]+|["'`]+#*$/g, ""));

/** A file's string literals, of which some name what it imports. */
export function literals(strings: SyntaxNode[], imported: SyntaxNode[]): Reference[] {
  const ids = new Set(imported.map((node) => node.id()));
  return strings.map((node) => quoted(ids.has(node.id()) ? "import" : "string", node));
}

/** `a/b/c`, `b/c` and `c`. */
export const endingsOf = (path: string): string[] => path.split("/").map((_, at, parts) => parts.slice(at).join("/"));

/** `a`, `a/b` and `a/b/c`. */
export const beginningsOf = (path: string): string[] =>
  path.split("/").map((_, at, parts) => parts.slice(0, at + 1).join("/"));
