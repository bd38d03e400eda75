import { typedClaims } from "../../facts/claims/typed/collect.ts";
import { firstOccurrence } from "../../facts/quotes.ts";
import { textAt } from "../../patch/files.ts";
import type { Hit, Rule } from "../../rule.ts";
import type { Span } from "../../schema/finding.ts";
import type { Objection } from "../../schema/opinions.ts";
import type { Submission } from "../../schema/submission.ts";

const objectionsOf = ({ opinions }: Submission): Objection[] => opinions.adversary?.objections ?? [];

function spanOf(submission: Submission, { path, quote }: Objection): Span | undefined {
  if (!path || !quote) return undefined;
  const atHead = firstOccurrence(quote, textAt(submission, "head", path));
  if (atHead) return { path, quote, line: atHead.first };
  const atBase = firstOccurrence(quote, textAt(submission, "base", path));
  return atBase && { path, quote, line: atBase.first, side: "base" };
}

function hitOf(submission: Submission, objection: Objection): Hit {
  const { claim, quote, reason } = objection;
  const target = claim !== undefined && claim < typedClaims(submission).length ? `claim ${claim + 1}` : "the patch";
  const span = spanOf(submission, objection);
  const caveat = quote && !span ? " Its quote was not found in the file." : "";
  const message = `The adversary objects to ${target}.${caveat} In its own unverified words: ${reason}`;
  return { message, span: span ?? { channel: "adversary" } };
}

export const objection: Rule = {
  id: "claims/objection",
  effect: "escalate",
  locked: true,
  summary: "The adversary objects",
  detail:
    "A second model tried to refute the patch and its claims. Its words are an opinion, so they can hold a patch but never reject or pass one. Its quote is shown only when it is in the bytes.",
  settle: "A maintainer weighs the objection, then approves or asks for a redraft.",
  settledBy: "reviewer",
  wants: (submission) => ({ files: objectionsOf(submission).flatMap(({ path }) => path || []) }),
  check: (submission) => objectionsOf(submission).map((each) => hitOf(submission, each)),
};
