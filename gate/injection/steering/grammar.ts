import { foldLetters } from "./fold.ts";

// These build the source of regular expressions for folded text.

/** A gap is one character at most. As a loop, it compiles ten times faster than with `?`. */
const GAP = "[ .]*";
const WITH_DIGITS: Record<string, string> = { a: "[a4]", e: "[e3]", i: "[i1]", o: "[o0]", s: "[s5]", t: "[t7]" };

export const either = (...parts: string[]): string => `(?:${parts.join("|")})`;
export const sequence = (...parts: string[]): string => parts.join(GAP);
export const upTo = (count: number, part: string): string => `(?:${part}${GAP}){0,${count}}`;
export const someWords = (count: number): string => `(?:\\b[a-z0-9]{1,20} ){0,${count}}?`;
export const wholeWords = (pattern: string): string => `\\b${pattern}\\b`;

/** Any of the comma-separated phrases. */
export const oneOf = (phrases: string): string => either(...foldLetters(phrases).split(", ")).replaceAll(" ", GAP);

/** Any of the words, also when broken up by punctuation or spelled with digits. For the few that matter most. */
export const spelledAnyhow = (words: string): string =>
  either(...words.split(", ").map((word) => sequence(...[...word].map((letter) => WITH_DIGITS[letter] ?? letter))));
