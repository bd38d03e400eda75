import type { Pointer } from "../../../schema/opinions.ts";
import { withoutColours, withSingleSpaces } from "../../../text.ts";
import type { Assertion } from "./assertion.ts";
import type { Asserted } from "./assertions.ts";
import { isHedged, plain, type Sentence } from "./sentences.ts";
import { COUNT, countOf, pattern, unquoted } from "./words.ts";

const COUNTED_TESTS = pattern`(?<![\w.])(?<count>${COUNT}) (?:[a-z-]+ ){0,2}(?:tests?|specs?|cases?)\b`;
const UNCHECKABLE: Assertion = { kind: "other", fabricated: false };

/**
 * The reader only points. The words must be in the description (given with single spaces), in a sentence that
 * asserts something, and code reads each value from that sentence.
 */
export function followPointer(pointer: Pointer, sentences: Sentence[], description: string): Asserted | undefined {
  const words = withSingleSpaces(withoutColours(pointer.sentence));
  if (words === "") return undefined;
  if (!description.includes(words)) {
    const sentence = { text: words, line: 1, lead: "", assertive: false };
    return { origin: "reader", sentence, assertion: { kind: "other", fabricated: true } };
  }
  const sentence = sentences.find(({ text }) => text.includes(words) || isMostOf(text, words));
  if (!sentence?.assertive || isHedged(plain(sentence.text))) return undefined;
  return { origin: "reader", sentence, assertion: read(pointer, plain(sentence.text)) };
}

/** A pointer may include its list item's marker. */
const isMostOf = (sentence: string, words: string): boolean =>
  sentence.length * 2 > words.length && words.includes(sentence);

function read({ kind, name, path }: Pointer, sentence: string): Assertion {
  const spoken = (text: string | undefined): string | undefined =>
    text && sentence.includes(unquoted(text)) && !/\s/.test(text) ? unquoted(text).replace(/\(.*\)$/, "") : undefined;
  const [thing, file, counted] = [spoken(name), spoken(path), COUNTED_TESTS.exec(sentence)?.groups?.count];
  const count = counted ? countOf(counted) : undefined;
  if (kind === "tests-pass")
    return /\b(except|but|fail)/i.test(sentence) ? UNCHECKABLE : { kind, count, whole: !counted };
  if (kind === "adds-tests" && count) return { kind, count };
  if ((kind === "adds" || kind === "removes") && thing) return { kind, name: thing, path: file };
  return kind === "changes-file" && file ? { kind, path: file } : UNCHECKABLE;
}
