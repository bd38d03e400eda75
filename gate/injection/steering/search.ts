import { derived } from "../../derived.ts";
import { alternativesOf, lettersOf, mayMatch } from "./cues.ts";

/** After this many characters, compiling the whole pattern is cheaper than looking for its words. */
const WORTH_COMPILING = 100_000;

const lettersIn = derived(({ words }: { words: string }) => lettersOf(words));

/** A large pattern, of which only the alternatives that could match are compiled until one does. */
export class Search {
  readonly #pattern: string;
  readonly #alternatives: { source: string; compiled?: RegExp }[];
  readonly #framed: (pattern: string) => string;
  #whole?: RegExp;
  #searched = 0;

  constructor(pattern: string, framed = (source: string): string => source) {
    this.#pattern = pattern;
    this.#alternatives = alternativesOf(pattern).map((source) => ({ source }));
    this.#framed = framed;
  }

  matchesIn(text: { words: string }): RegExpExecArray[] {
    this.#searched += text.words.length;
    if (!this.#whole && this.#searched <= WORTH_COMPILING && !this.#matches(text)) return [];
    this.#whole ??= new RegExp(this.#framed(this.#pattern), "g");
    return [...text.words.matchAll(this.#whole)];
  }

  #matches(text: { words: string }): boolean {
    return this.#alternatives.some((each) => {
      if (!mayMatch(each.source, lettersIn(text))) return false;
      each.compiled ??= new RegExp(this.#framed(each.source));
      return each.compiled.test(text.words);
    });
  }
}
