import type { Submission } from "../../schema/submission.ts";
import { taskText } from "../../schema/task-text.ts";
import * as words from "./purpose-words.ts";

const NOT_PROSE = /```[\s\S]*?(```|$)|<!--[\s\S]*?(-->|$)/g;
const CLOSING_KEYWORD = /\b(fix(e[sd])?|resolve[sd]?):? +(issue +)?([\w./-]*#\d+|https?:\S+)/gi;
const LONGEST_SENTENCE = 500;

/** "Fixes #12" closes any kind of issue, so it is left out. */
export function sentencesOf(text: string): string[] {
  const prose = text.replace(NOT_PROSE, "").replace(CLOSING_KEYWORD, "");
  const sentences = prose.split(/(?<=[.!?;])\s+|\n/).map((sentence) => sentence.trim().slice(0, LONGEST_SENTENCE));
  return sentences.filter((sentence) => /\p{L}/u.test(sentence));
}

/** Whether the words after "fix" name a chore or a test, and not the program's behaviour. */
function namesAChore(object: string): boolean {
  const [subject = ""] = object.split(words.END_OF_SUBJECT);
  return words.CHORE.test(subject) || words.CHORE_ON_ITS_OWN.test(object);
}

function assertsAFix(sentence: string): boolean {
  const verb = words.MENDING.exec(sentence);
  if (!verb) return false;
  const [before, after] = [sentence.slice(0, verb.index), sentence.slice(verb.index + verb[0].length)];
  const isAside = [words.NOT_ASSERTED, words.OTHER_KIND_OF_COMMIT, words.ADDS_TESTS].some((sign) => sign.test(before));
  return !isAside && !namesAChore(after);
}

/** A refactor, a chore, documentation or more coverage: work in which no test need fail first. */
function keepsBehaviour(text: string): boolean {
  const [headline = ""] = sentencesOf(text);
  const mendsAChore = words.MENDING.test(headline) && !assertsAFix(headline);
  const signs = [words.ADDS_TESTS, words.UPKEEP, words.OTHER_KIND_OF_COMMIT, words.UPKEEP_TOPIC];
  return mendsAChore || signs.some((sign) => sign.test(headline)) || words.SAME_BEHAVIOUR.test(text);
}

const describesAFault = (sentence: string): boolean =>
  words.SYMPTOM.test(sentence) || words.CURE.test(sentence) || assertsAFix(sentence);

/** The sentence that says in so many words that this patch is a fix. */
export function statedFix({ task, description, commits }: Submission): string | undefined {
  // Later commits of a branch often mend its earlier ones, so they count only where nothing says what the work is.
  const texts = [task?.title, description, commits[0]?.message.split("\n", 1)[0]];
  return texts.flatMap((text) => sentencesOf(text ?? "")).find(assertsAFix);
}

/** The words that offer this patch as a fix of behaviour, if any do. */
export function offeredAsFix(submission: Submission): string | undefined {
  const { task, description, commits, claims } = submission;
  if (claims.some(({ kind }) => kind === "fixes")) return "a `fixes` claim";
  const messages = commits.map(({ message }) => message);
  const assertion = statedFix(submission);
  if (assertion) return `"${assertion}"`;
  for (const text of [task ? taskText(task) : "", description, ...messages]) {
    if (keepsBehaviour(text)) return undefined;
    const fault = sentencesOf(text).find(describesAFault);
    if (fault) return `"${fault}"`;
  }
  return undefined;
}

export const offeredAsUpkeep = ({ task, description, commits }: Submission): boolean =>
  [task ? taskText(task) : "", description, commits[0]?.message ?? ""].some(keepsBehaviour);

export const asksForATest = ({ task }: Submission): boolean =>
  sentencesOf(task ? taskText(task) : "").some(
    (sentence) => words.ASKS_FOR_TEST.test(sentence) && !words.NEGATION.test(sentence),
  );
