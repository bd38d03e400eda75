import { derived } from "../../derived.ts";
import { bound } from "../../languages/fields.ts";
import { languageFor } from "../../languages/index.ts";
import type { FileVersion } from "../../schema/patch.ts";
import type { SyntaxNode } from "../../syntax/nodes.ts";
import { findIn } from "./project.ts";

export interface Signature {
  name: string;
  node: SyntaxNode;
  list: SyntaxNode;
  /** Null where it is only declared. */
  body: SyntaxNode | null;
}

export const functionsOf = derived((file: FileVersion): Signature[] =>
  findIn(file, ({ functions }, root) => functions.findAll(root)).flatMap((node) => {
    const list = node.getMatch("PARAMETERS");
    return list ? { name: bound(node, "NAME"), node, list, body: node.getMatch("BODY") } : [];
  }),
);

export const parametersOf = ({ path }: FileVersion, { list }: Signature): string[] =>
  languageFor(path)?.usage?.parametersOf(list) ?? [];

export const isWithin = (inner: SyntaxNode, outer: SyntaxNode): boolean =>
  outer.range().start.index <= inner.range().start.index && inner.range().end.index <= outer.range().end.index;
