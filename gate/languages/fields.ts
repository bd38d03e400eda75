import { kindOf, type SyntaxNode } from "../syntax/nodes.ts";
import type { Field } from "./parts/usage.ts";

/** The text that a query bound, less any quotes. */
export const bound = (node: SyntaxNode, variable: string): string =>
  (node.getMatch(variable)?.text() ?? "").replace(/^["'`]|["'`]$/g, "");

/** The field that a query found, which binds `$NAME`, and `$RECORD` unless `record` is given. */
export const fieldAt = (node: SyntaxNode, kind: Field["kind"], record = bound(node, "RECORD")): Field => ({
  name: bound(node, "NAME"),
  node,
  record: record.replace(/[<[].*/s, ""),
  kind,
});

/** The name of the nearest node of one of these kinds around this one. */
export function nameAround(node: SyntaxNode, kinds: RegExp): string {
  const around = node.ancestors().find((each) => kinds.test(kindOf(each)));
  return (around?.field("name") ?? around?.field("left") ?? around?.field("type"))?.text() ?? "";
}
