import { judgedClaims } from "../facts/claims/judge.ts";
import type { JudgedClaim } from "../schema/claim.ts";
import type { Decision } from "../schema/decision.ts";
import type { Submission } from "../schema/submission.ts";
import { type Requirement, type Task, taskText } from "../schema/task.ts";
import { withoutCarriageReturns } from "../text.ts";
import { listedRequirements } from "./checklist.ts";
import { canBeShownByText } from "./no-behaviour.ts";

/** Each item of the task's checklist or acceptance list, else the whole task as one. */
export function freezeRequirements(task: Task): Requirement[] {
  const listed = listedRequirements(taskText(task));
  const texts = listed.length > 0 ? [...new Set(listed)] : [withoutCarriageReturns(taskText(task))];
  return texts.map((text, index) => ({ id: `R${index + 1}`, text }));
}

export function shownRequirements(submission: Submission): Decision["requirements"] {
  return submission.requirements.map((each) => ({ ...each, shown: claimsShowing(submission, each).length > 0 }));
}

/** The verified claims that show a requirement. */
export function claimsShowing(submission: Submission, requirement: Requirement): JudgedClaim[] {
  return judgedClaims(submission).filter(
    (claim) =>
      claim.origin === "typed" &&
      claim.status === "verified" &&
      requirementOf(claim, submission.requirements)?.id === requirement.id &&
      (claim.kind === "fixes" || canBeShownByText(submission, requirement.text, claim)),
  );
}

/** A quote that fits several requirements shows none: one claim cannot tick off a whole list. */
function requirementOf(claim: JudgedClaim, requirements: Requirement[]): Requirement | undefined {
  if (requirements.length === 1) return requirements[0];
  const quote = withoutCarriageReturns(claim.requirement ?? "").trim();
  const fitting = requirements.filter(({ text }) => text.includes(quote) || quote.includes(text));
  return fitting.length === 1 ? fitting[0] : fitting.find(({ text }) => text === quote);
}
