/**
 * What a text must hold before a pattern can match it. Compiling every pattern costs more than the rest of a scan, and
 * most texts hold the words of none.
 */
type Cue = (letters: string) => boolean;

const CUES = new Map<string, Cue>();
const HAND_MADE = new Map<string, Cue>();
const ALTERNATIVES = new Map<string, string[]>();
/** The patterns that are one bracketed group. */
const GROUPS: string[] = [];
/** The digits that pass for letters. */
export const DIGITS: Record<string, string> = { 4: "a", 3: "e", 1: "i", 0: "o", 5: "s", 7: "t" };
const REGEX_SYNTAX = /[\\()[\]{}|?*+^$.]/;

/** Folded text without the gaps and the digits by which a word may be disguised. */
export const lettersOf = (folded: string): string =>
  folded.replace(/[ .]/g, "").replace(/[431057]/g, (digit) => DIGITS[digit] ?? digit);

export function mayMatch(pattern: string, letters: string): boolean {
  return (CUES.get(pattern) ?? HAND_MADE.get(pattern) ?? cueOfHandMade(pattern))(letters);
}

/** A pattern that was joined by hand needs at least the list of phrases or choices that it ends with. */
function cueOfHandMade(pattern: string): Cue {
  const last = GROUPS.findLast((group) => pattern.endsWith(group));
  const cue = CUES.get(last ?? "") ?? (() => true);
  HAND_MADE.set(pattern, cue);
  return cue;
}

export const alternativesOf = (pattern: string): string[] => ALTERNATIVES.get(pattern) ?? [pattern];

export function needingAnyPhrase(pattern: string, folded: string[]): string {
  GROUPS.push(pattern);
  let phrases: string[] | undefined;
  CUES.set(pattern, (letters) => {
    phrases ??= folded.map((phrase) => (REGEX_SYNTAX.test(phrase) ? "" : lettersOf(phrase)));
    return phrases.some((phrase) => letters.includes(phrase));
  });
  return pattern;
}

export function needingAny(pattern: string, parts: string[]): string {
  GROUPS.push(pattern);
  ALTERNATIVES.set(pattern, parts);
  CUES.set(pattern, (letters) => parts.some((part) => mayMatch(part, letters)));
  return pattern;
}

export function needingAll(pattern: string, parts: string[]): string {
  if (parts.length > 1) CUES.set(pattern, (letters) => parts.every((part) => mayMatch(part, letters)));
  return pattern;
}
