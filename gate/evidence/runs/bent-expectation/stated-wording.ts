import { derived } from "../../../derived.ts";
import type { Submission } from "../../../schema/submission.ts";
import { type Mention, mentionsOf } from "./stated-values.ts";

/** What a task's example stands in for: its numbers, and anything in brackets. */
const VARIABLE = /<[^<>]*>|\$?\{[^{}]*\}|%[sd]|\b[NX]\b|\d+([.,]\d+)*|…|\.{3}/;
const LONGEST_LINE = 2000;

/** The phrases that a writer's task quotes, whole and in their fixed parts, longest first. */
const phrasesOf = derived((submission: Submission) => {
  const phrases = (keep: (mention: Mention) => boolean): string[] =>
    mentionsOf(submission)
      .filter((mention) => mention.quoted && keep(mention))
      .flatMap(({ value }) => [value, ...value.split(VARIABLE)])
      .flatMap((phrase) => (/\p{L}{2}/u.test(phrase ?? "") ? phrase.trim() : []))
      .sort((a, b) => b.length - a.length);
  return {
    asked: phrases(({ isWrong }) => !isWrong),
    quoted: phrases(() => true),
    old: phrases(({ isAskedFor }) => !isAskedFor),
  };
});

/**
 * The task's phrases that make `after` of `before`, or null if anything else differs. A phrase may replace words, but
 * no figure, and no more than the old wording where the task quotes that.
 */
export function wordingFollowed(submission: Submission, before: string, after: string): string[] | null {
  const { asked, quoted, old } = phrasesOf(submission);
  const isNew = (phrase: string): boolean => after.split(phrase).length > before.split(phrase).length;
  const fresh = asked.filter(isNew);
  if (fresh.length === 0 || before.length > LONGEST_LINE) return null;
  const any = fresh.map((phrase) => RegExp.escape(phrase)).join("|");
  const [opening = "", ...rest] = after.split(new RegExp(`((?:(?<!\\p{L})|(?<=\\\\[nt]))(?:${any})(?!\\p{L}))`, "u"));
  if (rest.length === 0 || !before.startsWith(opening)) return null;
  const mayGo = (text: string): boolean =>
    quoted.includes(text.trim()) || (!/[\d"]|\\n/.test(text) && !old.some((phrase) => text.includes(phrase)));

  let left = before.slice(opening.length);
  const kept = rest.filter((_, at) => at % 2 === 1);
  for (const [at, text] of kept.entries()) {
    const isLast = at === kept.length - 1;
    const start = isLast ? (left.endsWith(text) ? left.length - text.length : -1) : left.indexOf(text, 1);
    if (start < 0 || !mayGo(left.slice(0, start))) return null;
    left = left.slice(start + text.length);
  }
  return rest.filter((_, at) => at % 2 === 0);
}
