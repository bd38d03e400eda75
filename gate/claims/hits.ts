import { type Judgement, proseJudgements, typedJudgements } from "../facts/claims/judge.ts";
import type { Assertion } from "../facts/claims/prose/assertion.ts";
import type { Ruling } from "../facts/claims/ruling.ts";
import type { Hit } from "../rule.ts";
import type { Submission } from "../schema/submission.ts";

export function typedHits(submission: Submission, wanted: Ruling["outcome"], verdict: string): Hit[] {
  return typedJudgements(submission).flatMap(({ claim, outcome }, position) => {
    if (outcome !== wanted) return [];
    const message = `Claim ${position + 1} ${verdict}: ${claim.statement} ${claim.reason}`;
    return { message, span: claim.span ?? { channel: "claims" } };
  });
}

const isContradicted = ({ outcome }: Judgement): boolean => outcome === "refuted" || outcome === "doubtful";

export function proseHits(submission: Submission, ...kinds: Assertion["kind"][]): Hit[] {
  return proseJudgements(submission)
    .filter((judgement) => isContradicted(judgement) && kinds.some((kind) => kind === judgement.claim.kind))
    .map(({ claim: { statement, reason, span } }) => ({ message: `${statement}. ${reason}`, ...(span && { span }) }));
}
