import { derived } from "../../derived.ts";
import type { Submission } from "../../schema/submission.ts";
import { pairingOf } from "../test-code/pairing.ts";
import { type Declaration, declarationsOf } from "./declarations.ts";
import { outcomesOf, type TestOutcome } from "./outcomes.ts";
import { hasRun } from "./results.ts";

/** What became of an old test, by its syntax and by the runs together. */
export interface Replacement {
  successors: Declaration[];
  checksTheSame: boolean;
  /** It has successors, and the runner carried out every one. */
  runs: boolean;
}

const factsOf = derived((submission: Submission) => {
  const outcomes = outcomesOf(submission);
  const ranAtHead = outcomes.filter(({ head }) => hasRun(head.status));
  return {
    pairs: new Map(pairingOf(submission).pairs.map((pair) => [pair.base, pair])),
    declarations: new Map(declarationsOf(submission).head.all.map((each) => [each.test, each])),
    baseResults: Map.groupBy(
      outcomes.filter(({ base }) => hasRun(base.status)),
      ({ declared }) => declared.base,
    ),
    headResults: Map.groupBy(ranAtHead, ({ declared }) => declared.head),
  };
});

export function replacementOf(submission: Submission, test: TestOutcome): Replacement {
  const { pairs, declarations, baseResults, headResults } = factsOf(submission);
  const old = test.declared.base;
  const pair = old && pairs.get(old.test);
  if (!pair) return { successors: [], checksTheSame: false, runs: false };
  const successors = pair.successors.flatMap((successor) => declarations.get(successor) ?? []);
  const counts = successors.map((successor) => headResults.get(successor)?.length ?? 0);
  // Rows can be dropped far from the test that reads them, so a table must still give as many results.
  const rowsBefore = baseResults.get(old)?.length ?? 0;
  const keepsItsRows = counts.reduce((sum, count) => sum + count, 0) >= rowsBefore;
  const runs = counts.length > 0 && counts.every((count) => count > 0) && keepsItsRows;
  return { successors, checksTheSame: pair.checksSameOrMore, runs };
}
