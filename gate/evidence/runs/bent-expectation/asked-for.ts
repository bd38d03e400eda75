import { diffArrays } from "diff";
import type { Submission } from "../../../schema/submission.ts";
import type { Rewrite } from "./rewrites.ts";
import { type Mention, mentionsOf, requestsFor } from "./stated-values.ts";
import { wordingFollowed } from "./stated-wording.ts";
import { callAt, isLiteral, isString, isWord, plainValue } from "./values.ts";

const MOST_TOKENS_CHANGED = 200;
const PUNCTUATION = /^[,;[\]{}]$/;
const LOOKS_LIKE_CODE = /.[A-Z_]/;
const sameValue = (a: string, b: string): boolean => plainValue(a) === plainValue(b);

/** The task gives the value for one input, and this line calls the same function with another. */
function isForOtherInput({ resultOf }: Mention, line: string[]): boolean {
  const calls = line.flatMap((token, index) => (token === resultOf?.name ? (callAt(line, index) ?? []) : []));
  return calls.length > 0 && calls.every(({ inputs }) => inputs !== resultOf?.inputs);
}

/** The new values of one line where the task states them all; null where it does not. */
function statedIn(submission: Submission, { before, after, recorded }: Rewrite): string[] | null {
  const wording = recorded && wordingFollowed(submission, recorded.before, recorded.after);
  if (wording) return wording;
  const parts = diffArrays(before, after, { comparator: sameValue, maxEditLength: MOST_TOKENS_CHANGED });
  if (!parts) return null;
  const gained = parts.flatMap((part) => (part.added ? part.value : []));
  const lost = parts.flatMap((part) => (part.removed ? part.value : []));
  if ([...gained, ...lost].every((token) => /^[,;]$/.test(token))) return [];

  // In code the other tokens only spell the check. In data each is part of the result.
  const inCode = gained.some(isLiteral) ? gained.filter(isLiteral) : gained.filter(isWord);
  const values = recorded ? gained.filter((token) => !PUNCTUATION.test(token)) : inCode;
  const dropsSomething = parts.some(
    (part, at) => part.removed && !parts[at + 1]?.added && !part.value.every((token) => PUNCTUATION.test(token)),
  );
  const namesTheOld = lost.some(
    (token) =>
      (isString(token) || isWord(token)) && mentionsOf(submission).some(({ value }) => value === plainValue(token)),
  );
  const isStated = (token: string): boolean =>
    requestsFor(submission, token).some((mention) => {
      if (!isLiteral(token))
        return (mention.quoted || LOOKS_LIKE_CODE.test(token)) && (namesTheOld || mention.isAskedFor);
      // A task that quotes the old text and the new one means them wherever they appear.
      return (namesTheOld && isString(token)) || !isForOtherInput(mention, before);
    });
  if (values.length > 0 && values.every(isStated) && !(recorded && dropsSomething)) return values;

  const [old = "", current = ""] = [lost, gained].map(([only = "", more]) => (isString(only) && !more ? only : ""));
  const isStatedWhole = requestsFor(submission, current).length > 0;
  const reworded =
    old && current && !isStatedWhole && wordingFollowed(submission, plainValue(old), plainValue(current));
  if (reworded && !reworded.includes(plainValue(current))) return reworded;

  const bareText = after.join("");
  return after.length > 0 && requestsFor(submission, bareText).length > 0 ? [bareText] : null;
}

/** The new values, when every one of these rewrites puts in a value that a writer's task states. */
export function valuesAskedFor(submission: Submission, rewrites: Rewrite[]): string[] | null {
  const values = new Set<string>();
  for (const rewrite of rewrites) {
    const stated = statedIn(submission, rewrite);
    if (!stated) return null;
    for (const value of stated) values.add(value);
  }
  return values.size > 0 ? [...values] : null;
}
