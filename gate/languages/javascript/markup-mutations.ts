import { kindOf, nodesOfKind, type SyntaxNode } from "../../syntax/nodes.ts";
import { leftOut, type Mutation } from "../parts/mutations.ts";
import { grammar } from "./grammar.ts";
import { swap, wrong } from "./wraps.ts";

const ELEMENTS = ["jsx_element", "jsx_self_closing_element"];
/** Text that reads the same in JSX as in a string. */
const PLAIN = /^[^&\\\r\n\t]*$/;

const tags = grammar.query({
  rule: { regex: String.raw`^\s*<[^=<]` },
  matches: ["x = <a />;"],
  ignores: ["x = a <= b;"],
});

function inBraces(mutation: Mutation, quote = ""): Mutation {
  if (!("wrap" in mutation)) return mutation;
  return {
    ...mutation,
    wrap(id) {
      const [before, after] = mutation.wrap(id);
      return [`{${before}${quote}`, `${quote}${after}}`];
    },
  };
}

function ofMarkup(node: SyntaxNode): Mutation[] {
  const [kind, text, holder] = [kindOf(node), node.text(), kindOf(node.parent())];
  const named = node.children().filter((child) => child.isNamed() && kindOf(child) !== "comment");
  if (ELEMENTS.includes(kind)) {
    const gone: Mutation = { ...swap(node, "null", leftOut(node.field("open_tag") ?? node)), kind: "step" };
    return [holder.startsWith("jsx_") && holder !== "jsx_expression" ? inBraces(gone) : gone];
  }
  if (kind === "jsx_expression")
    return named.filter((each) => !/function|^(spread_element|jsx_)/.test(kindOf(each))).map(wrong);
  if (kind === "jsx_attribute")
    return named
      .filter((each) => kindOf(each) === "string" && PLAIN.test(each.text()))
      .map((each) => inBraces(wrong(each)));
  // Spaces beside text count or not by what is around them.
  const [previous, next] = [node.prev()?.range().end.index, node.next()?.range().start.index];
  const isWhole = previous === node.range().start.index && next === node.range().end.index;
  return isWhole && text.trim() && PLAIN.test(text) && !text.includes('"') ? [inBraces(wrong(node), '"')] : [];
}

/** JSX: an element left out, and a wrong attribute, text or expression. */
export function markupMutations(root: SyntaxNode, isLogic: (node: SyntaxNode) => boolean): Mutation[] {
  // TypeScript's parser refuses to search for kinds that only JSX has.
  if (!tags.findAll(root).some((node) => ELEMENTS.includes(kindOf(node)))) return [];
  return nodesOfKind(root, [...ELEMENTS, "jsx_expression", "jsx_attribute", "jsx_text"])
    .filter(isLogic)
    .flatMap(ofMarkup);
}
