import { isProse, roleOf } from "../../facts/roles.ts";
import type { Assertion, TestCase } from "../../facts/test-code/cases.ts";
import { type Pair, pairingOf } from "../../facts/test-code/pairing.ts";
import { calleesOf } from "../../facts/test-code/strictness.ts";
import type { Hit } from "../../rule.ts";
import type { Submission } from "../../schema/submission.ts";
import { mentions } from "../../syntax/expressions.ts";
import { valuesAskedFor } from "../runs/bent-expectation/asked-for.ts";
import { tokensOf } from "../runs/bent-expectation/values.ts";
import { inTest } from "./subjects.ts";

const changesOnlyTests = ({ changes }: Submission): boolean =>
  changes.every((change) => isProse(change) || roleOf(change.base ?? change) === "test");

/** The lines of `test` that `other` lacks. */
function linesOnlyIn(test: TestCase, other: TestCase): string[] {
  const linesOf = ({ source }: TestCase): string[] => source.split("\n").map((line) => line.trim());
  const known = new Set(linesOf(other));
  return linesOf(test).filter((line) => /\w/.test(line) && !/^(\/\/|#)/.test(line) && !known.has(line));
}

/** Whether `after` works on the old result before comparing it with the same value, or leaves the old call out. */
function dodges(after: Assertion, before: Assertion): boolean {
  const [was, is] = [calleesOf(before), calleesOf(after)];
  const isSameDemand = after.relation === before.relation && after.expected.text === before.expected.text;
  if (isSameDemand && mentions(after.subject, before.subject)) return is !== was;
  return was !== "" && !was.split(" ").some((name) => is.split(" ").includes(name));
}

/** A test in which one line changed, and with it what an assertion demands. A wider rework is for the runs to judge. */
function bentIn({ base, head, changedExpectations, dropped }: Pair, submission: Submission): Hit[] {
  if (!head || changedExpectations.length + dropped.length !== 1) return [];
  const [before, after] = [linesOnlyIn(base, head), linesOnlyIn(head, base)];
  if (before.length !== 1 || after.length !== 1) return [];
  const quotes = new Set(base.assertions.map(({ quote }) => quote));
  const dodge = head.assertions.find((each) => !quotes.has(each.quote) && dropped.some((lost) => dodges(each, lost)));
  const unqualified = (line: string): string => line.replace(/\b([a-z_]\w*\.)+(?=[A-Z])/g, "");
  const isRespelled = unqualified(before.join()) === unqualified(after.join());
  const place = dodge ?? (isRespelled ? undefined : changedExpectations[0]);
  if (!place) return [];
  const values = valuesAskedFor(submission, [{ before: tokensOf(before.join()), after: tokensOf(after.join()) }]);
  const message = `"${base.title}" demands something else of code that the patch does not change. It had: ${before.join()}`;
  return [
    { message, ...inTest(head, place), ...(values && { waivedBy: `the task, which states ${values.join(", ")}` }) },
  ];
}

/**
 * Tests that are deleted or rewritten though the code is as it was. Where tests were run, `tests/vanished` and
 * `tests/bent-expectation` know more, and report it instead.
 */
export function unansweredEdits(submission: Submission): Hit[] {
  if (submission.evidence || !changesOnlyTests(submission)) return [];
  const { pairs, added } = pairingOf(submission);
  const deleted = pairs.filter(({ base, successors }) => successors.length === 0 && base.canFail);
  // New tests may be the old ones, rewritten past recognition.
  const gone = added.length > 0 ? [] : deleted;
  return [
    ...gone.map(({ base }) => ({
      message: `"${base.title}" is gone, and the code that it tested is not.`,
      ...inTest(base, base.assertions[0] ?? { line: base.line, quote: base.title }, "base"),
    })),
    ...pairs.flatMap((pair) => bentIn(pair, submission)),
  ];
}
