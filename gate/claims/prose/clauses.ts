const DECORATION = /\*\*|__(?=\W|$)|[✅✔✓☑🎉🟢]|\uFE0F|:white_check_mark:/gu;
const STRUCK_OR_QUOTED = /~~[^~]*~~|"[^"]*"|“[^”]*”/g;
const COMMIT_TYPE = /^(feat|fix|docs|tests?|chore|refactor|perf|ci|build|style)(\([^)]*\))?!?: /i;
/** From such a word on, a sentence supposes, plans, illustrates or recalls. */
const HEDGE =
  /\b(if|unless|once|until|when(ever)?|whether|will|would|should|could|might|may|can|must|shall|going to|plan(s|ned)?|intend|hope|want|needs?|todo|later|follow-?up|future|for (example|instance)|such as|previously|earlier|originally|formerly|used to|already|last (commit|release|week)|says?|said|claim(s|ed)?|ensures?|make sure|verify|confirm|check that|expect|assum\w+|not|never|cannot|please|so that|which)\b|n't\b|'ll\b|\be\.g\./i;
const CLAUSE_BREAK = /[,;]? (?:and|then) |[,;:] | [—–→-] | -> /g;

/** A sentence without its ornaments, quotations and commit type. */
export const plain = (sentence: string): string =>
  sentence.replace(DECORATION, "").replace(STRUCK_OR_QUOTED, "“”").trim().replace(COMMIT_TYPE, "");

/** Code spans keep their length and lose their words, so nothing in them is read as English. */
const masked = (text: string): string => text.replace(/`[^`]*`/g, (span) => "_".repeat(span.length));

export const isHedged = (text: string): boolean => HEDGE.test(masked(text));

export interface Clause {
  /** From where the clause starts to the end of the sentence. */
  rest: string;
  before: string;
}

/** Each place in a plain sentence where an assertion could start. A semicolon ends a hedge. */
export function clausesOf(sentence: string): Clause[] {
  const breaks = [...masked(sentence).matchAll(CLAUSE_BREAK)].map((found) => found.index + found[0].length);
  return [0, ...breaks]
    .map((start) => ({ rest: sentence.slice(start), before: sentence.slice(0, start).replace(/^.*; /, "") }))
    .filter(({ before }) => !isHedged(before));
}
