import { firstLine, kindOf, lastLine, nodesOfKind, type SyntaxNode } from "../../syntax/nodes.ts";
import type { Mutation } from "./mutations.ts";

type Maybe = SyntaxNode | null | undefined;
export type Wrap = (id: number) => [before: string, after: string];

export const COMPARISON = /^([=!<>]=|[<>])$/;

export const operatorOf = (node: Maybe): string => node?.field("operator")?.text() ?? "";
export const partsOf = (node: Maybe): SyntaxNode[] =>
  node?.children().filter((each) => each.isNamed() && !kindOf(each).endsWith("comment")) ?? [];
export const bare = (node: SyntaxNode): SyntaxNode =>
  kindOf(node) === "parenthesized_expression" ? bare(partsOf(node)[0] ?? node) : node;
export const around = (node: SyntaxNode, kinds: string[]): SyntaxNode | undefined =>
  node.ancestors().find((each) => kinds.includes(kindOf(each)));

/** What to force a condition to. Leaving out each clause of `a || b` has already made it false, so only `true` remains. */
export function constantsFor(condition: SyntaxNode, isLoop: boolean): boolean[] {
  const tried = { "||": false, "&&": true }[operatorOf(condition)];
  return [true, false].filter((to) => to !== tried && !(isLoop && to));
}

/** Whether a node is outside all of `plumbing`, and outside every node of a kind that is not logic. */
export function isOutside(plumbing: SyntaxNode[], notLogic?: RegExp): (node: SyntaxNode) => boolean {
  const skipped = new Set(plumbing.map((node) => node.id()));
  return (node) =>
    node.isNamed() &&
    ![node, ...node.ancestors()].some((each) => skipped.has(each.id()) || notLogic?.test(kindOf(each)));
}

/** Makes the mutations of a language in which nodes of these kinds hold code of their own. */
export function wrapsFor(functions: string[]) {
  const holdsFunction = (node: SyntaxNode): boolean =>
    firstLine(node) !== lastLine(node) && nodesOfKind(node, functions).length > 0;
  const ofKind =
    (kind: Mutation["kind"]) =>
    (node: SyntaxNode, detail: string, wrap: Wrap, about = node): Mutation => {
      return { node, about, detail, kind, wrap, firstLineOnly: holdsFunction(about) };
    };
  return { holdsFunction, valued: ofKind("value"), step: ofKind("step") };
}
