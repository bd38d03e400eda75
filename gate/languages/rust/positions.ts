import type { SyntaxNode } from "../../syntax/nodes.ts";
import { kindOf } from "../../syntax/nodes.ts";

type Maybe = SyntaxNode | null | undefined;

export const partsOf = (node: Maybe): SyntaxNode[] =>
  node?.children().filter((each) => each.isNamed() && !/comment$|^label$/.test(kindOf(each))) ?? [];
export const isField = (node: SyntaxNode, name: string): boolean => node.parent()?.field(name)?.id() === node.id();

/** Whether nothing takes this expression's value. What a closure gives is taken to matter. */
export function isDiscarded(node: SyntaxNode): boolean {
  const parent = node.parent();
  if (!parent) return true;
  switch (kindOf(parent)) {
    case "expression_statement":
      return parent.text().endsWith(";") || isDiscarded(parent);
    case "block":
      return partsOf(parent).at(-1)?.id() !== node.id() || isDiscarded(parent);
    case "if_expression":
      return !isField(node, "condition") && (!parent.field("alternative") || isDiscarded(parent));
    case "match_expression":
      return isField(node, "body") && isDiscarded(parent);
    case "else_clause":
    case "match_arm":
    case "match_block":
    case "unsafe_block":
      return isDiscarded(parent);
    case "for_expression":
    case "while_expression":
    case "loop_expression":
      return isField(node, "body");
    case "function_item":
      return (parent.field("return_type")?.text() ?? "()") === "()";
    default:
      return false;
  }
}

const LITERAL_HOLDER = /^(array|tuple|struct|unary|parenthesized)_expression$|^field_initializer/;

const READS_ARGUMENT = /\.((starts|ends)_with|contains(_key)?|get(_mut)?|remove|(extend|copy)_from_slice|write_all)$/;

/** Whether a borrow is over once it has been compared or copied. */
function isOnlyRead(borrow: SyntaxNode): boolean {
  const parent = borrow.parent();
  if (kindOf(parent) === "binary_expression") return true;
  return kindOf(parent) === "arguments" && READS_ARGUMENT.test(parent?.prev()?.text() ?? "");
}

/** Whether the compiler works it out, so that nothing can switch it at run time. */
export function isConstant(node: SyntaxNode): boolean {
  const ancestors = node.ancestors();
  const isLiteral = /_literal$/.test(kindOf(node)) || /^-[\d.]/.test(node.text());
  // A borrowed literal lives for ever, which a call's result does not.
  const holder = ancestors.find((each) => !LITERAL_HOLDER.test(kindOf(each)));
  if (isLiteral && holder && kindOf(holder) === "reference_expression" && !isOnlyRead(holder)) return true;
  for (const each of [node, ...ancestors]) {
    const kind = kindOf(each);
    if (/^(const_item|static_item|const_block|enum_variant)$/.test(kind) || isField(each, "length")) return true;
    if (kind === "closure_expression" && each !== node) return false;
    if (kind === "function_item")
      return partsOf(each).some((part) => kindOf(part) === "function_modifiers" && /\bconst\b/.test(part.text()));
  }
  return false;
}
