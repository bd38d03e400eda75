import { DIGITS, needingAll, needingAny, needingAnyPhrase } from "./cues.ts";
import { foldLetters } from "./fold.ts";

/** A gap in folded text is one character at most. As a loop, it compiles ten times faster than with `?`. */
const GAP = "[ .]*";
const DIGIT_SPELLINGS = Object.fromEntries(
  Object.entries(DIGITS).map(([digit, letter]) => [letter, `[${letter}${digit}]`]),
);

/** Any of the comma-separated phrases, in folded text. */
export function oneOf(phrases: string): string {
  const folded = foldLetters(phrases)
    .trim()
    .split(/\s*,\s*/);
  return needingAnyPhrase(`(?:${folded.join("|").replaceAll(" ", GAP)})`, folded);
}

/** The same, also when broken up by punctuation or spelled with digits. Kept for the words that matter most. */
export function spelledAnyhow(phrases: string): string {
  const spell = (phrase: string): string =>
    [...phrase.replaceAll(" ", "")].map((letter) => DIGIT_SPELLINGS[letter] ?? letter).join(GAP);
  const list = phrases.split(",");
  return needingAnyPhrase(`(?:${list.map(spell).join("|")})`, list);
}

export const either = (...parts: string[]): string => needingAny(`(?:${parts.join("|")})`, parts);
export const sequence = (...parts: string[]): string => needingAll(parts.join(GAP), parts);
export const upTo = (count: number, part: string): string => `(?:${part}${GAP}){0,${count}}`;
export const someWords = (count: number): string => `(?:\\b[a-z0-9]{1,20} ){0,${count}}?`;
/** For languages that inflect, or that put no space between words. */
export const near = (one: string, other: string): string => needingAll(`${one}[^.]{0,30}?${other}`, [one, other]);
export const wholeWords = (pattern: string): string => `\\b${pattern}\\b`;
