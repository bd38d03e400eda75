import type { SgNode } from "@ast-grep/napi";

export type SyntaxNode = SgNode;

export const firstLine = (node: SyntaxNode): number => node.range().start.line + 1;
export const lastLine = (node: SyntaxNode): number => node.range().end.line + 1;

/** A rule for a node of any of these kinds. */
export const anyKind = (...kinds: string[]) => ({ any: kinds.map((kind) => ({ kind })) });

/** Every node of the given kinds below `node`, in one native walk. Each kind must exist in that grammar. */
export const nodesOfKind = (node: SyntaxNode, kinds: readonly string[]): SyntaxNode[] =>
  node.findAll({ rule: anyKind(...kinds) });

export const kindOf = (node: SyntaxNode | null | undefined): string => String(node?.kind() ?? "");
