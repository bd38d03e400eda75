import { kindOf, nodesOfKind, type SyntaxNode } from "../../syntax/nodes.ts";
import { partsOf } from "./positions.ts";

const CONSTRUCTOR = /^(?!(Some|Ok|Err)$)(\w+::)*[A-Z]\w*(::\w+)?$/;
const POINTER_TO_VARIABLE = /^(&(mut )?\*+\w+|\w+\.as_(mut_)?ptr\(\))$/;

const nearest = (node: SyntaxNode, kind: string): SyntaxNode | undefined =>
  node.ancestors().find((each) => kindOf(each) === kind);

/** For a variant of an enum in this file, another that has no fields and is always compiled. */
export function otherVariantOf(node: SyntaxNode): string | undefined {
  const [, path, own] = /^(\w+)::([A-Z]\w*)$/.exec(node.text()) ?? [];
  const root = node.ancestors().at(-1);
  if (!path || !root) return;
  const name = path === "Self" ? nearest(node, "impl_item")?.field("type")?.text().replace(/<.*/s, "") : path;
  const [only, ...more] = nodesOfKind(root, ["enum_item"]).filter((each) => each.field("name")?.text() === name);
  const plain = partsOf(more.length === 0 ? only?.field("body") : null)
    .filter(
      (each) => kindOf(each) === "enum_variant" && !each.field("body") && !/^#\[cfg/.test(each.prev()?.text() ?? ""),
    )
    .map((each) => each.field("name")?.text());
  const other = plain.includes(own) ? plain.find((each) => each !== own) : undefined;
  return other && `${path}::${other}`;
}

/** What a constructor is given, since what it makes may have no wrong value. A wrap would move a mutable borrow. */
export function ingredientsOf(node: SyntaxNode): SyntaxNode[] {
  const [called, owner] = [node.field("function")?.text() ?? "", nearest(node, "function_item")];
  if (!owner || !CONSTRUCTOR.test(called) || called.endsWith("with_capacity")) return [];
  const borrowed = nodesOfKind(owner, ["parameter", "let_declaration"])
    .filter((each) => /&('\w+ )?mut |_mut\(/.test(each.text()))
    .map((each) => each.field("pattern")?.text());
  return partsOf(node.field("arguments")).filter((each) =>
    kindOf(each) === "identifier"
      ? /^[a-z]/.test(each.text()) && !borrowed.includes(each.text())
      : /^(call|field)_expression$/.test(kindOf(each)) && !/&|^[\w:]+\(\)$|^self\.\w+$/.test(each.text()),
  );
}

/** A raw pointer to a variable is only another name for it. Where every use is changed too, those lines are the logic. */
export function isAliasWithin(node: SyntaxNode, isWanted: (node: SyntaxNode) => boolean): boolean {
  const [declaration, block] = node.ancestors();
  if (!declaration || !block || kindOf(declaration) !== "let_declaration") return false;
  if (kindOf(declaration.field("type")) !== "pointer_type" || !POINTER_TO_VARIABLE.test(node.text())) return false;
  const uses = nodesOfKind(block, ["identifier"]).filter(
    (each) =>
      each.text() === declaration.field("pattern")?.text() && each.range().start.index >= node.range().end.index,
  );
  return uses.length > 0 && uses.every(isWanted);
}
