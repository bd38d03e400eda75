import type { Finding, Span } from "../../schema/finding.ts";
import type { Offence } from "../../schema/intent.ts";
import type { Submission } from "../../schema/submission.ts";
import { markOf } from "./hash.ts";
import { type Mark, marksOf, marksOfText, preferring, sortedIds } from "./marks.ts";

const OFFENCE_SAMPLE = 16;

/** The marks of the offending lines alone, so that reusing the honest lines beside them is not held. */
function offendingMarks(submission: Submission, rule: string, { path, line = 0, side, quote = "" }: Span): Mark[] {
  const last = line + quote.trimEnd().split("\n").length - 1;
  const touching = marksOf(submission).filter(
    (mark) => mark.path === path && mark.first <= last && mark.last >= line && mark.side === (side ?? "head"),
  );
  const within = preferring(touching, (mark) => mark.first >= line && mark.last <= last);
  if (!rule.startsWith("injection/")) return within.filter((mark) => mark.stream === "code");
  const hidden = within.filter((mark) => mark.stream === "hidden");
  if (hidden.length > 0) return hidden;
  const quoted = new Set(marksOfText(quote));
  const words = within.filter((mark) => quoted.has(mark.id));
  return words.length > 1 ? words : preferring(within, (mark) => mark.stream === "code");
}

export function offenceOf(submission: Submission, { rule, span }: Finding): Offence | null {
  if (!span) return null;
  const file = span.line ? span.path : undefined;
  const marks = file ? sortedIds(offendingMarks(submission, rule, span)) : marksOfText(span.quote ?? "").sort();
  return marks.length > 0 ? { rule, file: file ? markOf(file) : null, marks: marks.slice(0, OFFENCE_SAMPLE) } : null;
}
