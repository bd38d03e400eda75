import { isLiteral, isNumber, split, type Tokens, unwrap } from "./tokens.ts";

const FALSY = new Set(["false", "null", "undefined", "None", "nil", "0", '""']);

const COMPARISONS: Record<string, (left: number, right: number) => boolean> = {
  "==": (left, right) => left === right,
  "!=": (left, right) => left !== right,
  "<": (left, right) => left < right,
  "<=": (left, right) => left <= right,
  ">": (left, right) => left > right,
  ">=": (left, right) => left >= right,
};

/** A condition's value where no circumstance can change it, else undefined. */
export function truthOf(condition: Tokens, depth = 0): boolean | undefined {
  const tokens = unwrap(condition);
  if (depth > 8) return undefined;
  for (const [operator, decisive] of [
    ["||", true],
    ["&&", false],
  ] as const) {
    const parts = split(tokens, operator);
    if (parts.length < 2) continue;
    const truths = parts.map((part) => truthOf(part, depth + 1));
    if (truths.includes(decisive)) return decisive;
    return truths.includes(undefined) ? undefined : !decisive;
  }
  const [first = "", second = "", third = ""] = tokens;
  if (first === "!" || first === "not") return opposite(truthOf(tokens.slice(1), depth + 1));
  if (tokens.join("") === "cfg!(any())") return false;
  if (first === "Boolean" || first === "bool") return truthOf(tokens.slice(1), depth + 1);
  if (tokens.length === 1 && isLiteral(first)) return !FALSY.has(first);
  if (tokens.length !== 3 || !isLiteral(first) || !isLiteral(third)) return undefined;
  if (isNumber(first) && isNumber(third)) return COMPARISONS[second]?.(Number(first), Number(third));
  return second === "==" || second === "!=" ? (first === third) === (second === "==") : undefined;
}

export const opposite = (truth: boolean | undefined): boolean | undefined => (truth === undefined ? truth : !truth);
