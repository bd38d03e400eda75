import type { Rule } from "../../rule.ts";
import { typedHits } from "../hits.ts";

export const unchecked: Rule = {
  id: "claims/unchecked",
  effect: "escalate",
  locked: true,
  needsRuns: true,
  summary: "A typed claim could not be evaluated, or a model gave no answer",
  detail:
    "The tests that a claim needs did not run, or the configured adversary or reader failed. This is never the author's fault. Prose that cannot be evaluated blocks nothing.",
  settle: "Mend the cause and retry, or have a maintainer check the claim and approve.",
  *check(submission) {
    yield* typedHits(submission, "open", "could not be checked");
    for (const [model, opinion] of Object.entries(submission.opinions)) {
      if (opinion?.error) yield { message: `The ${model} gave no answer: ${opinion.error}` };
    }
  },
};
