import type { JudgedClaim } from "../../gate/schema/claim.ts";
import type { Decision } from "../../gate/schema/decision.ts";
import type { Finding, Span, Verdict } from "../../gate/schema/finding.ts";
import type { TaskState } from "../supervisor/state.ts";
import { isWorking } from "../supervisor/transitions.ts";

/** Where a task stands, in the terms that every report shares. Every sentence here is written by code. */
export interface Outcome {
  /** Null while the task is at work. */
  verdict: Verdict | null;
  headline: string;
  findings: Finding[];
  claims: JudgedClaim[];
  /** What the gate's own evidence showed, a line each. */
  shown: string[];
  /** What an approval must cite; null where there is nothing to approve. */
  digest: string | null;
}

export const PASS_MEANS = "PASS means that nothing was refuted and this much was shown. It does not mean correct.";

/** What supersedes the task of a pull request that was closed or merged. */
export const CLOSED = "closed";

export const count = (number: number, noun: string): string =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export function whereIs(span: Span | undefined): string {
  const place = span?.path ?? span?.channel ?? "";
  return `${place}${place && span?.line ? `:${span.line}` : ""}${span?.side ? " (at base)" : ""}`;
}

export function outcomeOf(state: TaskState): Outcome {
  const decision = state.decided?.decision;
  return {
    verdict: verdictOf(state),
    headline: headlineOf(state),
    findings: [...(state.interruption ?? []), ...(state.gaveUp ? [GAVE_UP] : []), ...(decision?.findings ?? [])],
    claims: decision?.claims ?? [],
    shown: decision ? shownBy(decision) : [],
    digest: state.status === "held" ? (decision?.digest ?? null) : null,
  };
}

export const GAVE_UP: Finding = {
  rule: "kernel/requirements",
  effect: "escalate",
  message: "The worker could not do this task.",
  settle: "Supply what is missing and ask for a redraft, or decline the task.",
};

/** The worker's task never ends on a REJECT: what it cannot mend goes to a person. */
function verdictOf({ status, byWorker, decided, interruption, gaveUp }: TaskState): Verdict | null {
  if (isWorking(status) && status !== "publishing") return null;
  const verdict = interruption || gaveUp ? undefined : decided?.decision.verdict;
  return !verdict || (verdict === "REJECT" && byWorker) ? "ESCALATE" : verdict;
}

function headlineOf(state: TaskState): string {
  const { status, approval, declined, drafts } = state;
  if (state.outage) return `waiting, because the ${state.outage.service} service is down`;
  if (status === "declined") return `declined by ${declined?.by}`;
  if (status === "stopped") return "stopped by a reviewer";
  if (status === "superseded") return wasClosed(state) ? "the pull request was closed" : "replaced by a newer version";
  if (status === "drafting") return drafts.length > 0 ? "redrafting" : "drafting a patch";
  if (status === "assessing") return "gathering evidence";
  if (status === "held") return whyHeld(state);
  if (approval?.type === "approval-carried") return `the same patch and findings that ${approval.by} approved`;
  if (approval) return `held by the gate, then approved by ${approval.by}`;
  return drafts.length > 1 ? "nothing refuted, after a redraft" : "nothing refuted";
}

const wasClosed = ({ records }: TaskState): boolean =>
  records.some(({ event }) => event.type === "superseded" && event.by === CLOSED);

function whyHeld({ gaveUp, interruption, decided, byWorker }: TaskState): string {
  if (gaveUp) return "the worker could not do this";
  if (interruption) return "could not go on without a person";
  if (decided?.decision.verdict !== "REJECT") return "a person must decide";
  return byWorker ? "the redraft was rejected too, so a person must decide" : "a fault was proved";
}

const MOST_NAMED = 3;

function named(label: string, tests: string[]): string[] {
  if (tests.length === 0) return [];
  const more = tests.length > MOST_NAMED ? ` and ${tests.length - MOST_NAMED} more` : "";
  return [
    `${label}: ${tests
      .slice(0, MOST_NAMED)
      .map((test) => `"${test}"`)
      .join(", ")}${more}`,
  ];
}

function shownBy({ tests, claims, requirements }: Decision): string[] {
  const fixed = (weak: boolean) => tests?.fixed.filter((each) => each.weak === weak).map((each) => each.test) ?? [];
  const verified = claims.filter((claim) => claim.status === "verified").length;
  const shown = requirements.filter((requirement) => requirement.shown).length;
  return [
    ...named("Failed before the patch, passed after", fixed(false)),
    ...named("Could not load before the patch (weaker evidence), passed after", fixed(true)),
    tests ? `At least ${count(tests.passedAtLeast, "test")} passed in Assay's own run` : "No test results",
    ...named("Already failing at base", tests?.alreadyFailing ?? []),
    ...named("Flaky", tests?.flaky ?? []),
    ...(claims.length > 0 ? [`${verified} of ${count(claims.length, "claim")} verified`] : []),
    ...(requirements.length > 0 ? [`${shown} of ${count(requirements.length, "requirement")} shown`] : []),
  ];
}
