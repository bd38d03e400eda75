/** Builds a pattern from named parts. Letter case is ignored. */
export function pattern(strings: TemplateStringsArray, ...parts: RegExp[]): RegExp {
  return new RegExp(String.raw(strings, ...parts.map((part) => `(?:${part.source})`)), "i");
}

/** Any one of these words or phrases, written as a comma-separated list of patterns. */
export const anyOf = (list: string): RegExp => new RegExp(`\\b(?:${list.trim().split(/,\s+/).join("|")})\\b`, "i");

const NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split(" ");

/** A number in digits, or in words up to twelve. */
export const COUNT = pattern`\d{1,3}(?:,\d{3})+|\d+|${anyOf(NUMBERS.join(", "))}`;

export const countOf = (text: string): number =>
  NUMBERS.indexOf(text.toLowerCase()) + 1 || Number(text.replaceAll(",", ""));

export const unquoted = (name: string): string => name.replaceAll("`", "");
