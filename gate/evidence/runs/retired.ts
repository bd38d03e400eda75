import { derived } from "../../derived.ts";
import { definitionsOf } from "../../facts/definitions.ts";
import type { TestOutcome } from "../../facts/outcomes/outcomes.ts";
import { roleOf } from "../../facts/roles.ts";
import type { Submission } from "../../schema/submission.ts";
import { writersText } from "../../waivers.ts";
import { sentencesOf } from "./purpose.ts";
import { NEGATION } from "./purpose-words.ts";

const REMOVAL = /\b(remove|delete|drop|retire|get rid of)\b/i;
/** What follows is no longer the thing to be removed. */
const END_OF_OBJECT = /[:;]|\b(but|keep|from|in|of|since|because|so|use|now that|which|that|as|when)\b/i;

const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{N}_$]+/gu) ?? [];

function namesToRemove(sentence: string): string[] {
  const verb = REMOVAL.exec(sentence);
  if (!verb || NEGATION.test(sentence.slice(0, verb.index))) return [];
  return wordsIn(sentence.slice(verb.index + verb[0].length).split(END_OF_OBJECT)[0] ?? "");
}

/** The definitions that a writer's task asks to remove, and that the patch's source had and no longer has. */
const retiredNames = derived((submission: Submission): Set<string> => {
  const asked = new Set(sentencesOf(writersText(submission)).flatMap(namesToRemove));
  const sources = asked.size > 0 ? submission.changes.filter((change) => roleOf(change) === "source") : [];
  const defined = (side: "base" | "head"): Set<string> =>
    new Set(sources.flatMap(({ [side]: file }) => (file ? definitionsOf(file).map(({ name }) => name) : [])));
  return defined("base").difference(defined("head")).intersection(asked);
});

/** The removed definition that every assertion of a test was about, if the task asked for that removal. */
export function retiredSubjectOf(submission: Submission, test: TestOutcome): string | undefined {
  const assertions = test.declared.base?.test.assertions ?? [];
  if (test.baseTestOnHead.status === "passed" || test.declared.head) return undefined;
  const subjects = assertions.map(({ subject }) =>
    wordsIn(subject.text).find((word) => retiredNames(submission).has(word)),
  );
  return subjects.includes(undefined) ? undefined : subjects[0];
}
