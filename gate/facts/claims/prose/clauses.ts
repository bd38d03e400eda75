import { anyOf } from "./grammar.ts";

/** Only signs of work done: a cross or an hourglass stays, and keeps its sentence from being read. */
const EMOJI = /[✅✔✓☑🎉🟢💚👍✨🚀🧪🆕➕🐛🔧🔨📝♻🔥⚡]|\uFE0F/u;
const SHORTCODE = /:(?:white_check_mark|heavy_check_mark|tada|sparkles|rocket|test_tube|bug|wrench|memo|fire):/;
const DECORATION = new RegExp(`\\*\\*|__(?=\\W|$)|${EMOJI.source}|${SHORTCODE.source}`, "gu");
const TWO_CELLS = /^\| ?([^|]*[^| ]) ?\| ?([^|]*[^| ]) ?\|$/;
const STRUCK_OR_QUOTED = /~~[^~]*~~|"[^"]*"|“[^”]*”/g;
const COMMIT_TYPE = /^(feat|fix|docs|test|chore|refactor|perf|ci|build|style)(\([^)]*\))?!?: /;

/** From such a word on, a sentence supposes, plans, illustrates, recalls, instructs or denies. */
const HEDGES = [
  anyOf("if, unless, once, until, when(?:ever)?, whether, assum\\w+, suppos\\w+, so that, which"),
  anyOf("will, would, should, could, might, may, can, must, shall, \\w+['’]ll, going to"),
  anyOf("plan(?:s|ned)?, intend, hope, want, needs?, todo, later, follow-?up, future, next, goal"),
  anyOf("for example, for instance, such as, e\\.g, says?, said, claim(?:s|ed)?"),
  anyOf("previously, earlier, originally, formerly, before, used to, already, last (?:commit|release|week)"),
  anyOf("ensures?, make sure, verify, confirm, check that, expect(?:ed)?, please"),
  anyOf("not, never, cannot, \\w+n['’]t"),
];
/** These come after the verb, and move it out of this patch. */
const ELSEWHERE = anyOf(
  "in (?:an?|the) (?:follow-?up|later|future|next|separate|previous|earlier), later, previously, in (?:pr )?#\\d+",
);
/** A longer run of clauses is a list of something else. */
const MOST_CLAUSES = 12;
const CLAUSE_BREAK = /[,;]? (?:and|then) |[,;:] | [—–→-] | -> /g;

/** A sentence without its ornaments, quotations and commit type. A table's row of two cells reads "label: value". */
export const plain = (sentence: string): string =>
  sentence
    .replace(DECORATION, "")
    .replace(STRUCK_OR_QUOTED, "“”")
    .replace(/ {2,}/g, " ")
    .trim()
    .replace(TWO_CELLS, "$1: $2")
    .replace(COMMIT_TYPE, "");

/** Code spans keep their length and lose their words, so nothing in them is read as English. */
const masked = (text: string): string => text.replace(/`[^`]*`/g, (span) => "_".repeat(span.length));

export function isHedged(text: string): boolean {
  const english = masked(text);
  return HEDGES.some((hedge) => hedge.test(english));
}

export interface Clause {
  /** From where the clause starts to the end of the sentence. */
  rest: string;
  before: string;
}

/** Each place in a plain sentence where an assertion could start. A semicolon ends a hedge. */
export function clausesOf(sentence: string): Clause[] {
  const breaks = [...masked(sentence).matchAll(CLAUSE_BREAK)].map((found) => found.index + found[0].length);
  return [0, ...breaks.slice(0, MOST_CLAUSES)]
    .map((start) => ({ rest: sentence.slice(start), before: sentence.slice(0, start).replace(/^.*; /, "") }))
    .filter(({ before, rest }) => !isHedged(before) && !ELSEWHERE.test(masked(rest).replace(/[,;(].*/, "")));
}
