import { posix } from "node:path";
import { derived } from "../../../derived.ts";
import { textAt } from "../../../patch/files.ts";
import { type LineRange, linesOf, overlapsAdded, pathsOf } from "../../../patch/lines.ts";
import type { Change } from "../../../schema/patch.ts";
import type { Submission } from "../../../schema/submission.ts";
import { firstOccurrence, occurrencesOf } from "../../quotes.ts";
import { type Ruling, ruling } from "../ruling.ts";
import { whyUnreal } from "./real-value.ts";

export interface Quoted {
  path: string;
  quote: string;
}

const changesByPath = derived(
  ({ changes }: Submission) => new Map(changes.flatMap((change) => pathsOf(change).map((path) => [path, change]))),
);
const basePaths = derived(({ paths }: Submission) => new Set(paths));

export const changeAt = (submission: Submission, path: string): Change | undefined =>
  changesByPath(submission).get(path);

/** Runs `judge` on the file's text, once the quote is known to be in it. */
function withQuote(
  submission: Submission,
  side: "base" | "head",
  claim: Quoted,
  judge: (found: Quoted & LineRange & { text: string }) => Ruling,
): Ruling {
  const { quote } = claim;
  const path = posix.normalize(claim.path);
  const text = textAt(submission, side, path);
  const span = { path, quote };
  if (quote.trim() === "") return ruling("doubtful", "The quote is blank.", { span });
  if (text === undefined && basePaths(submission).has(path)) return ruling("open", `${path} was not read.`, { span });
  if (typeof text !== "string") return ruling("fabricated", `There is no text file ${path} at ${side}.`, { span });
  const range = firstOccurrence(quote, text);
  if (!range) return ruling("fabricated", `The quote is not in ${path} at ${side}.`, { span });
  return judge({ path, quote, text, ...range });
}

/** The quote's whole lines, so that a stub cannot be passed off by quoting its harmless part. */
const linesAround = (change: Change, { first, last }: LineRange): string =>
  change.head
    ? linesOf(change.head)
        .slice(first - 1, last)
        .join("\n")
    : "";

export const judgeAdds = (submission: Submission, claim: Quoted): Ruling =>
  withQuote(submission, "head", claim, ({ path, quote, text, first }) => {
    const change = changeAt(submission, path);
    const added = change && occurrencesOf(quote, text).find((each) => overlapsAdded(change, each.first, each.last));
    const span = { path, quote, line: added?.first ?? first };
    if (!added) return ruling("refuted", `The quote is in ${path}, but on no line that the patch adds.`, { span });
    const unreal = whyUnreal(quote) ?? whyUnreal(linesAround(change, added));
    if (unreal) return ruling("doubtful", `The quote is ${unreal}.`, { span });
    return ruling("verified", `The quote is among the lines added to ${path}.`, { span });
  });

/** A placeholder may well be what a patch removes, so only `adds` and `cites` need a real value. */
export const judgeRemoves = (submission: Submission, claim: Quoted): Ruling =>
  withQuote(submission, "base", claim, ({ path, quote, first }) => {
    const pathAtHead = changeAt(submission, path)?.path ?? path;
    const left = firstOccurrence(quote, textAt(submission, "head", pathAtHead));
    if (left) {
      const span = { path: pathAtHead, quote, line: left.first };
      return ruling("refuted", `The quote is still in ${pathAtHead} at head.`, { span });
    }
    const span = { path, quote, line: first, side: "base" } as const;
    if (changeAt(submission, path)?.head?.text === null) return ruling("open", `${path} is binary at head.`, { span });
    return ruling("verified", `The quote is in ${path} at base, and not at head.`, { span });
  });

export const judgeCites = (submission: Submission, claim: Quoted): Ruling =>
  withQuote(submission, "base", claim, ({ path, quote, first }) => {
    const span = { path, quote, line: first, side: "base" } as const;
    const unreal = whyUnreal(quote);
    if (unreal) return ruling("doubtful", `The quote is ${unreal}.`, { span });
    return ruling("verified", `The quote is in ${path} at base.`, { span });
  });
