import { derived } from "../../derived.ts";
import { belongsToTests, roleOf } from "../../facts/roles.ts";
import type { Assertion, TestCase } from "../../facts/test-code/cases.ts";
import { isInlineTestLine } from "../../facts/test-code/inline.ts";
import { checkingPairsOf } from "../../facts/test-code/pairing.ts";
import { calleesOf, implies, isLive } from "../../facts/test-code/strictness.ts";
import { addedLines, type Line, removedLines } from "../../patch/lines.ts";
import type { Rule } from "../../rule.ts";
import type { Change, FileVersion } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";
import { calleeOf, isOperator, mentions, NONE, within } from "../../syntax/expressions.ts";
import { newMarkersOf } from "./markers.ts";
import { inTest } from "./subjects.ts";
import { unansweredEdits } from "./unanswered.ts";

/** What looks like a call, but cannot stand in for an assertion. */
const CHECKS_NOTHING = /^(print|log)|^(assert|assertThat|expect|assumeTrue)$/i;

/** Each word, and each pair of neighbouring words: a message can go while its words stay in use. */
function wordsIn(text: string): string[] {
  const words: string[] = text.toLowerCase().match(/[\p{L}_][\p{L}\d_]+/gu) ?? [];
  return [...words.filter((word) => word.length > 2), ...words.slice(1).map((word, at) => `${words[at]} ${word}`)];
}

/** Where errors are values, a test checks that of every step. When the step goes, so does that check. */
const wentWithItsStep = ({ written, relation, subject }: Assertion, head: TestCase): boolean =>
  written.text === "err" &&
  relation === "null" &&
  !mentions(head.body, isOperator(subject, "#") ? (subject.parts[0] ?? NONE) : subject);

/** Words that the patch takes out of the product: a check that names one went away with its feature. */
const retiredWordsOf = derived(({ changes }: Submission): Set<string> => {
  const product = changes.filter((change) => !belongsToTests(change) && roleOf(change) !== "docs");
  const wordsAt = (file: FileVersion | null, lines: Line[]): string[] =>
    lines.flatMap(({ number, text }) => (file && isInlineTestLine(file, number) ? [] : wordsIn(text)));
  const removed = new Set(product.flatMap((change) => wordsAt(change.base, removedLines(change))));
  return removed.difference(new Set(product.flatMap((change) => wordsAt(change.head, addedLines(change)))));
});

const addedComments = derived(
  (change: Change): Set<string> =>
    new Set(addedLines(change).map(({ text }) => text.trim().replace(/^(\/\/+|#+|\/\*+)\s*|\s*\*\/$/g, ""))),
);

const countRows = (test: TestCase): number => new Set(test.rows.map(({ values }) => values.join("\n"))).size;
const count = (test: TestCase): number => test.assertions.filter(isLive).length;

export const assertionRemoved: Rule = {
  id: "tests/assertion-removed",
  effect: "escalate",
  boundary: true,
  summary: "An assertion or a table row is gone, and nothing in the patch explains it.",
  detail:
    "Counts an assertion that was commented out, or an assertion or row that was deleted with nothing in its place. One that moved to another test, a helper or a table does not count, nor does one about something that the patch removes from the product. Where no test was run and only tests change, a deleted test counts too, as does a one-line edit that gives an assertion another expected value or subject.",
  settle: "Restore the check, or have a maintainer confirm that it no longer applies.",
  *check(submission) {
    yield* unansweredEdits(submission);
    const changes = new Map(submission.changes.map((change) => [change.path, change]));
    const switchedOff = new Set(newMarkersOf(submission).flatMap(({ tests }) => tests));
    const isRetired = (text: string): boolean => wordsIn(text).some((word) => retiredWordsOf(submission).has(word));

    for (const { base, head, dropped, droppedRows } of checkingPairsOf(submission)) {
      const change = changes.get(head?.path ?? "");
      if (!head || !change || switchedOff.has(head) || dropped.length + droppedRows.length === 0) continue;
      const isCommentedOut = ({ quote }: Assertion): boolean =>
        head.source.includes(quote) &&
        addedComments(change).has(quote) &&
        !head.assertions.some((each) => each.quote === quote);
      const isExplained = dropped.some((each) => isRetired(`${each.written.text} ${each.expected.text}`));
      const unexplained = isExplained ? undefined : dropped.find((each) => !wentWithItsStep(each, head));
      const isReplaced = count(head) >= count(base) || isRewritten(base, head);
      const lost =
        dropped.find(isCommentedOut) ??
        (isReplaced && !lostInTabling(base, head, unexplained) ? undefined : unexplained);
      if (lost) yield { message: `"${base.title}" no longer makes this assertion.`, ...inTest(base, lost, "base") };

      const row =
        countRows(head) < countRows(base) && head.rows.length > 0
          ? droppedRows.find(({ values }) => !isRetired(values.join(" ")))
          : undefined;
      if (row)
        yield {
          message: `"${base.title}" no longer tries the case ${row.values.join(", ")}.`,
          ...inTest(base, row, "base"),
        };
    }
  },
};

/** Whether calls that were spelled out became a table with too few rows to hold them all. */
function lostInTabling(base: TestCase, head: TestCase, dropped: Assertion | undefined): boolean {
  if (!dropped || !calleesOf(dropped) || base.rows.length > 0 || head.rows.length === 0) return false;
  const calls = ({ assertions }: TestCase): number =>
    new Set(assertions.filter((each) => calleesOf(each) === calleesOf(dropped)).map(({ subject }) => subject.text))
      .size;
  return calls(head) > 0 && calls(head) * head.rows.length < calls(base);
}

/** Whether `head` makes a new or stricter check, or calls a new function: then it was reworked, and the runs judge it. */
function isRewritten(base: TestCase, head: TestCase): boolean {
  const subjects = new Set(base.assertions.map(({ written }) => written.text));
  const calls = (test: TestCase): Set<string> =>
    new Set(
      within(test.body)
        .map(calleeOf)
        .flatMap(({ kind, word }) => (kind === "name" ? word : [])),
    );
  const isStricter = (after: Assertion): boolean => {
    const alike = base.assertions.filter(({ subject }) => subject.text === after.subject.text);
    return alike.some((before) => implies(after, before)) && !alike.some((before) => implies(before, after));
  };
  return (
    head.assertions.some((each) => isLive(each) && (!subjects.has(each.written.text) || isStricter(each))) ||
    [...calls(head).difference(calls(base))].some((name) => !CHECKS_NOTHING.test(name))
  );
}
