import { posix } from "node:path";
import { firstLine, kindOf, type SyntaxNode } from "../syntax/nodes.ts";
import type { Binding, Project, Visibility } from "./parts/public-names.ts";

/** The binding of the name that this node spells. */
export const binding = (name: SyntaxNode, visibility: Visibility, rest: Partial<Binding> = {}): Binding => ({
  name: name.text(),
  line: firstLine(name),
  visibility,
  ...rest,
});

export const childrenOfKind = (node: SyntaxNode | null | undefined, ...kinds: string[]): SyntaxNode[] =>
  node?.children().filter((child) => kinds.includes(kindOf(child))) ?? [];

/** A node's named children, less its comments. */
export const partsOf = (node: SyntaxNode | null | undefined): SyntaxNode[] =>
  node?.namedChildren().filter((child) => !kindOf(child).endsWith("comment")) ?? [];

/** Each of a node's named children, with the text of the comments and attributes that lead up to it. */
export function withPreambles(node: SyntaxNode | null | undefined): [node: SyntaxNode, preamble: string][] {
  const found: [SyntaxNode, string][] = [];
  let preamble = "";
  for (const child of node?.namedChildren() ?? []) {
    if (/comment$|^attribute_item$|^decorator$/.test(kindOf(child))) preamble += `${child.text()}\n`;
    else {
      found.push([child, preamble]);
      preamble = "";
    }
  }
  return found;
}

/** Those of the nodes that lie inside `outer`. */
export function inside(outer: SyntaxNode, nodes: SyntaxNode[]): SyntaxNode[] {
  const { start, end } = outer.range();
  return nodes.filter((node) => {
    const { index } = node.range().start;
    return start.index <= index && index < end.index;
  });
}

/** The nearest file above a path that has one of these names. */
export function nearest(names: string[], path: string, project: Project): string | undefined {
  const folder = posix.dirname(path);
  const found = names.map((name) => posix.join(folder, name)).find((each) => project.paths.has(each));
  return found ?? (folder === "." ? undefined : nearest(names, folder, project));
}
