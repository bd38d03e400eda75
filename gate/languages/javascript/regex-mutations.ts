import type { SyntaxNode } from "../../syntax/nodes.ts";
import { type Mutation, shown } from "../parts/mutations.ts";
import { swap } from "./wraps.ts";

/** An escape, a class, a group's opening, a quantifier or any other character. */
const TOKEN = /\\.|\[(?:\\.|[^\]\\])*\]|\(\??|[*+?]\??|./gs;
const LIMITS = /^([$^]|[*+?]\??)$/;
/** A long pattern would otherwise take much of the budget. */
const MOST_PARTS = 5;

/** Each anchor and quantifier left out, the flags that change what matches, and no match at all. */
export function regexMutations(node: SyntaxNode): Mutation[] {
  const [pattern, flags] = [node.field("pattern")?.text() ?? "", node.field("flags")?.text() ?? ""];
  // With `v`, classes nest.
  const tokens = flags.includes("v") ? [] : (pattern.match(TOKEN) ?? []);
  const limits = [...tokens.keys()].filter((at) => LIMITS.test(tokens[at] ?? "") && tokens[at - 1] !== "}");
  const isReplaced = /\.replace$/.test(node.parent()?.parent()?.field("function")?.text() ?? "");
  const telling = [...flags].filter((flag) => flag === "i" || (flag === "g" && isReplaced));
  const others = [
    ...limits.slice(0, MOST_PARTS).map((at) => `/${tokens.toSpliced(at, 1).join("") || "(?:)"}/${flags}`),
    ...telling.map((flag) => `/${pattern}/${flags.replace(flag, "")}`),
  ];
  return [...others.map((other) => swap(node, other)), swap(node, `/(?!)/${flags}`, `${shown(node)} matched nothing`)];
}
