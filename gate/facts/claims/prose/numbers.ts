import { anyOf, pattern } from "./grammar.ts";

const UNITS = "one two three four five six seven eight nine".split(" ");
const TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(" ");
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const VALUES = new Map([
  ...[...UNITS, ...TEENS].map((word, at) => [word, at + 1] as const),
  ...TENS.map((word, at) => [word, (at + 2) * 10] as const),
  ["dozen", 12],
]);

const oneOf = (words: string[]): RegExp => anyOf(words.join(", "));

/** A number in digits, or in words up to ninety-nine. */
export const COUNT = pattern`\d{1,3}(?:,\d{3})+|\d+|a dozen|${oneOf(TENS)}(?:[- ]${oneOf(UNITS)})?|${oneOf([...UNITS, ...TEENS])}`;

export function countOf(text: string): number {
  const words = text.toLowerCase().split(/[- ]/);
  return words.reduce((sum, word) => sum + (VALUES.get(word) ?? 0), 0) || Number(text.replaceAll(",", ""));
}
