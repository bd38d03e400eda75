import type { LineRange } from "../patch/lines.ts";
import { clipped, withoutCarriageReturns, withSingleSpaces } from "../text.ts";
import { redact } from "./secrets/redact.ts";

const EXCERPT_LENGTH = 100;
const LISTED_NAMES = 3;

/** The lines of each exact occurrence of a quote, line endings aside. Blank edges of the quote count for no line. */
export function* occurrencesOf(quote: string, text: string): Generator<LineRange> {
  const [needle, haystack] = [withoutCarriageReturns(quote), withoutCarriageReturns(text)];
  if (needle === "") return;
  const blankLines = countNewlines(needle.slice(0, needle.length - needle.trimStart().length));
  const height = countNewlines(needle.trim());
  let [line, counted] = [1, 0];
  for (let at = haystack.indexOf(needle); at >= 0; at = haystack.indexOf(needle, at + needle.length)) {
    line += countNewlines(haystack.slice(counted, at));
    counted = at;
    yield { first: line + blankLines, last: line + blankLines + height };
  }
}

export const firstOccurrence = (quote: string, text: string | null | undefined): LineRange | undefined =>
  occurrencesOf(quote, text ?? "").next().value;

const countNewlines = (text: string): number => text.split("\n").length - 1;

/** Someone's words on one line, in quotation marks, short enough for a message. Half a secret could not be redacted. */
export const excerpt = (text: string): string => `"${clipped(withSingleSpaces(redact(text)), EXCERPT_LENGTH)}"`;

/** The first few of a list, and how many more there are. */
export function listed(names: string[]): string {
  const more = names.length - LISTED_NAMES;
  return `${names.slice(0, LISTED_NAMES).join(", ")}${more > 0 ? ` and ${more} more` : ""}`;
}
