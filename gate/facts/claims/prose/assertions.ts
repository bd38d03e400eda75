import { derived } from "../../../derived.ts";
import type { Submission } from "../../../schema/submission.ts";
import { withoutColours, withSingleSpaces } from "../../../text.ts";
import { descriptionBlocks } from "../typed/collect.ts";
import type { Assertion } from "./assertion.ts";
import { followPointer } from "./pointers.ts";
import { type Clause, clausesOf, plain, type Sentence, sentencesOf } from "./sentences.ts";
import { SHAPES } from "./shapes.ts";

export interface Asserted {
  assertion: Assertion;
  origin: "prose" | "reader";
  sentence: Sentence;
}

/** Each announced change costs a search of the tree. Those past this many are left unread, as all unclear prose is. */
const MOST_CHANGES = 200;
/** A lead such as "Added" or "This sets X in", which each item of its list completes. */
const OPEN_LEAD = /\b(in|to|from|add(s|ed)?|remove[sd]|update[sd]|modified)( both)?$/i;
const UNDOES = /\b(revert|undo|back out|restor|remov|drop|delet|renam|replac|mov(e|ing)|inlin|instead|re-?add)/i;
/** GitHub's messages for a revert and for a squash repeat what other commits said of themselves. */
const REVERT = /^Revert "/;
const SQUASH = /^.*\(#\d+\)\r?\n\r?\n(?:.*\r?\n)*?\* .*\r?\n\r?\n/;

function readClause(clause: Clause, submission: Submission): Assertion[] {
  for (const { says, read } of SHAPES) {
    const match = says.exec(clause.rest);
    const found = match ? read(match.groups ?? {}, clause, submission) : [];
    if (found.length > 0) return found;
  }
  return [];
}

function readSentence({ text, lead }: Sentence, submission: Submission): Assertion[] {
  const read = (words: string) => clausesOf(plain(words)).flatMap((clause) => readClause(clause, submission));
  const own = read(text);
  return own.length === 0 && OPEN_LEAD.test(plain(lead)) ? read(`${lead} ${text}`) : own;
}

function isUndone({ assertion, sentence }: Asserted, all: Sentence[]): boolean {
  if (!("name" in assertion)) return false;
  const name = "to" in assertion ? assertion.to : assertion.name;
  const later = all.slice(all.indexOf(sentence) + 1);
  return later.some(({ assertive, text }) => assertive && text.includes(name) && UNDOES.test(text));
}

/** A title and a body often repeat a claim. The last is kept, since only later text can take it back. */
function withoutRepeats(all: Asserted[]): Asserted[] {
  const keyOf = (each: Asserted): string => JSON.stringify(each.assertion.kind === "other" ? each : each.assertion);
  return [...new Map(all.map((each) => [keyOf(each), each])).values()];
}

/** What the description unmistakably asserts: first by rule, then where the reader points. */
export const assertionsOf = derived((submission: Submission): Asserted[] => {
  const { description, opinions } = submission;
  const sentences = descriptionBlocks(submission).flatMap(sentencesOf);
  const byRule = sentences
    .filter(({ assertive }) => assertive)
    .flatMap((sentence) =>
      readSentence(sentence, submission).map((assertion): Asserted => ({ assertion, origin: "prose", sentence })),
    );
  const known = new Set(byRule.map(({ sentence }) => sentence));
  const spaced = withSingleSpaces(withoutColours(description));
  const byReader = (opinions.reader?.claims ?? [])
    .slice(0, MOST_CHANGES)
    .flatMap((pointer) => followPointer(pointer, sentences, spaced) ?? [])
    .filter(({ sentence }) => !known.has(sentence));
  const [isRevert, isSquash] = [REVERT.test(description), SQUASH.test(description)];
  let changes = 0;
  const counts = ({ assertion: { kind }, sentence }: Asserted): boolean => {
    if (kind === "tests-pass" || kind === "check-passes") return true;
    if (isSquash && sentence.line > 1) return false;
    return kind === "only" || (!isRevert && changes++ < MOST_CHANGES);
  };
  return withoutRepeats([...byRule, ...byReader])
    .filter(counts)
    .filter((each) => !isUndone(each, sentences));
});
