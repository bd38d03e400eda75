import { nodesOfKind, type SyntaxNode } from "../../syntax/nodes.ts";

export { quoteOf } from "./reader.ts";
export const nameOf = (node: SyntaxNode): string => node.field("name")?.text() ?? "";
export const kindOf = (node: SyntaxNode | null | undefined): string => String(node?.kind() ?? "");

export function nodesMatching(scope: SyntaxNode, kinds: string[], regex: string): SyntaxNode[] {
  const pattern = new RegExp(regex);
  return nodesOfKind(scope, kinds).filter((node) => pattern.test(node.text()));
}
