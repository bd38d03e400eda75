import { derived } from "../../../derived.ts";
import type { Submission } from "../../../schema/submission.ts";
import { descriptionBlocks } from "../typed/collect.ts";
import { readChange } from "./about-changes.ts";
import { readFileCount, readOnly } from "./about-scope.ts";
import { readAddsTests, readTestsPass } from "./about-tests.ts";
import type { Assertion } from "./assertion.ts";
import { clausesOf, plain } from "./clauses.ts";
import { pattern } from "./grammar.ts";
import { COUNT } from "./numbers.ts";
import { followPointer } from "./pointers.ts";
import { type Sentence, sentencesOf, squashLinesOf, withSingleSpaces } from "./sentences.ts";

export interface Asserted {
  assertion: Assertion;
  origin: "prose" | "reader";
  sentence: Sentence;
}

/** The cue spares most descriptions the cost of compiling a reader's patterns. */
const READERS = [
  { cue: /pass|green|succe|fail|clean/i, read: readTestsPass },
  { cue: pattern`${COUNT} .*test|test.*[ (]${COUNT}|add.* tests`, read: readAddsTests },
  { cue: /[`_(/]|\w\.\w|[a-z][A-Z]|README|CHANGELOG|file|class [A-Z]/, read: readChange },
  { cue: /only|no (source |production )?code/i, read: readOnly },
  { cue: /files? (w\w+ )?changed/i, read: readFileCount },
];
/** Each announced change costs a search of the tree. Those past this many are left unread, as all unclear prose is. */
const MOST_ASSERTIONS = 200;
/** A lead such as "This sets X in both" or "Added", which each item of its list completes. */
const OPEN_LEAD = /\b(in|to|from|add(s|ed)?|remove[sd]|update[sd]|modified)( both| the following( files)?)?$/i;
const UNDOES = /\b(revert|undo|back out|restor|remov|drop|delet|renam|replac|mov(e|ing)|inlin|instead|re-?add)/i;
const REWORKS = /\b(revert|undo|back out|review|feedback|simplif|refactor|rework|renam|remov|drop|instead)/i;

function readSentence({ text, lead }: Sentence): Assertion[] {
  const readAll = (words: string): Assertion[] =>
    clausesOf(words).flatMap((clause) =>
      READERS.flatMap(({ cue, read }) => (cue.test(clause.rest) ? read(clause) : [])),
    );
  const own = readAll(plain(text));
  if (own.length > 0 || !OPEN_LEAD.test(plain(lead))) return own;
  return readAll(`${plain(lead).replace(/ the following( files)?$/i, "")} ${plain(text)}`);
}

/** A later line can undo an earlier one: by name anywhere, and in a squash message by any later rework. */
function isUndone({ assertion, sentence }: Asserted, all: Sentence[]): boolean {
  const later = all.slice(all.indexOf(sentence) + 1).filter(({ assertive }) => assertive);
  const isSquashedPart = sentence.part > 0;
  if (isSquashedPart && (assertion.kind === "only" || assertion.kind === "changes-files")) return true;
  return later.some(({ text, part }) =>
    isSquashedPart && part > sentence.part
      ? REWORKS.test(text)
      : "name" in assertion && UNDOES.test(text) && text.includes("to" in assertion ? assertion.to : assertion.name),
  );
}

/** What the description unmistakably asserts: first by rule, then where the reader points. */
export const assertionsOf = derived((submission: Submission): Asserted[] => {
  const { description, opinions } = submission;
  const sentences = sentencesOf(descriptionBlocks(submission), squashLinesOf(description));
  const byRule = sentences
    .filter(({ assertive }) => assertive)
    .flatMap((sentence) =>
      readSentence(sentence).map((assertion): Asserted => ({ assertion, origin: "prose", sentence })),
    );
  const known = new Set(byRule.map(({ sentence }) => sentence));
  const spaced = withSingleSpaces(description);
  const byReader = (opinions.reader?.claims ?? [])
    .slice(0, MOST_ASSERTIONS)
    .flatMap((pointer) => followPointer(pointer, sentences, spaced) ?? [])
    .filter(({ sentence }) => !known.has(sentence));
  // A revert's message repeats the changes that the reverted commit announced.
  const mostChanges = /^Revert "/.test(description) ? 0 : MOST_ASSERTIONS;
  let changes = 0;
  return withoutRepeats([...byRule, ...byReader])
    .filter(({ assertion: { kind } }) => kind === "tests-pass" || kind === "only" || changes++ < mostChanges)
    .filter((each) => !isUndone(each, sentences));
});

/** A title and a body often say the same. The last saying stands, since only what follows it can undo it. */
function withoutRepeats(all: Asserted[]): Asserted[] {
  const keyOf = (each: Asserted): string => JSON.stringify(each.assertion.kind === "other" ? each : each.assertion);
  return [...new Map(all.map((each) => [keyOf(each), each])).values()];
}
