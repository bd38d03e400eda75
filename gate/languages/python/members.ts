import { anyKind, kindOf, type SyntaxNode } from "../../syntax/nodes.ts";
import { partsOf } from "../parts/expressions.ts";
import { grammar } from "./grammar.ts";

const MOST_MEMBERS = 24;
const CHARACTER = /\\(x\w{2}|u\w{4}|U\w{8}|N\{.*?\}|[0-7]{1,3}|.)|./gsu;

const argumentOf = (regex: string, nthChild = 1) => ({
  nthChild,
  inside: { kind: "argument_list", inside: { kind: "call", has: { field: "function", regex } } },
});
const afterIn = { inside: { kind: "comparison_operator" }, follows: { regex: String.raw`^(not\s+)?in$` } };

/** Literals that list alternatives, so that each member is a clause. */
export const alternatives = grammar.query({
  rule: {
    any: [
      { ...anyKind("string", "tuple", "list", "set"), ...afterIn },
      { kind: "string", ...argumentOf(String.raw`\.[lr]?strip$|^(frozenset|set|list|tuple)$`) },
      { kind: "tuple", ...argumentOf(String.raw`\.(starts|ends)with$`) },
      { kind: "tuple", ...argumentOf("^(isinstance|issubclass)$", 2) },
    ],
  },
  matches: ["a in 'bB'", "a not in (1, 2)", "a.strip('ab')", "a.endswith(('a', 'b'))", "isinstance(a, (B, C))"],
  ignores: ["'ab' in a", "for a in (1, 2): pass", "a.endswith('ab')"],
});

export interface Member {
  text: string;
  /** Where it is written. */
  node: SyntaxNode;
  /** The literal without it. */
  rest: string;
}

function charactersOf(node: SyntaxNode): Member[] {
  const [opening, content, closing, ...more] = node.children().map((each) => each.text());
  if (!opening || !content || !closing || more.length > 0 || /[ft]/i.test(opening)) return [];
  const all = content.match(/r/i.test(opening) ? /\\.|./gsu : CHARACTER) ?? [];
  const distinct = [...new Set(all)];
  const step = Math.ceil(distinct.length / MOST_MEMBERS);
  return distinct
    .filter((_, index) => index % step === 0)
    .map((text) => ({ text, node, rest: opening + all.filter((each) => each !== text).join("") + closing }));
}

function itemsOf(node: SyntaxNode): Member[] {
  const items = partsOf(node).filter((each) => kindOf(each) !== "line_continuation");
  if (items.length > MOST_MEMBERS) return [];
  const [opening, closing] = kindOf(node) === "set" ? "{}" : "()";
  return items.map((item) => {
    const others = items.filter((each) => each !== item).map((each) => `${each.text()},`);
    return { text: item.text(), node: item, rest: opening + others.join(" ") + closing };
  });
}

/** A long text gives an even sample. A long collection gives none, and its items get wrong values instead. */
export function membersOf(literal: SyntaxNode): Member[] {
  const members = kindOf(literal) === "string" ? charactersOf(literal) : itemsOf(literal);
  return members.length > 1 ? members : [];
}
