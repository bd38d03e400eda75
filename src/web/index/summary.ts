import { blocks, type Finding, type Verdict } from "../../../gate/schema/finding.ts";
import { GAVE_UP } from "../../report/outcome.ts";
import { oneLine } from "../../report/quoting.ts";
import { advisoryAfter } from "../../supervisor/advisory.ts";
import { firstRoute, isNote, isWorking, nextRoute, type Route } from "../../supervisor/transitions.ts";
import type { EventOf, TaskEvent } from "../../trail/events.ts";
import type { Place } from "../../trail/place.ts";
import { type Hold, holdsAmong } from "./holds.ts";
import { type Spending, spendingOf, totalsByModel } from "./spending.ts";

const LONGEST_TITLE = 160;

/** The little that the lists need of a task. Times are milliseconds since the epoch. */
export interface Summary {
  id: string;
  repository: string;
  place: Place;
  title: string;
  route: Route;
  /** How many of its records this sums up. */
  position: number;
  /** When it last began to work or to wait. */
  since: number;
  /** Why it is held; empty while it is not. */
  holds: Hold[];
  /** Another author's patch is held for a proved fault. */
  isRejected: boolean;
  /** Its verdict is advice, which waits for nobody. */
  isAdvisory: boolean;
  /** The outside service that it is waiting for. */
  outage: string | null;
  verdicts: { at: number; verdict: Verdict }[];
  /** Without any wait for a person. */
  millisecondsToVerdict: number | null;
  claims: number;
  fabrications: number;
  spending: Spending[];
  /** The rules that block its newest patch, until a person answers. */
  unanswered: string[];
  answers: { rule: string; isOverruled: boolean }[];
}

export function firstSummary(id: string, at: number, { opening }: EventOf<"opened">): Summary {
  const { repository, place, task, given } = opening;
  return {
    id,
    repository,
    place,
    title: oneLine(task?.title || given?.branch || given?.head || id, LONGEST_TITLE),
    route: firstRoute(given === null),
    position: 1,
    since: at,
    holds: [],
    isRejected: false,
    isAdvisory: given?.advisory === true,
    outage: null,
    verdicts: [],
    millisecondsToVerdict: null,
    claims: 0,
    fabrications: 0,
    spending: [],
    unanswered: [],
    answers: [],
  };
}

/** Null where the task cannot have moved by this event. */
export function nextSummary(before: Summary, at: number, event: TaskEvent): Summary | null {
  const route = nextRoute(before.route, event);
  if (!route) return null;
  const summary = { ...before, route, position: before.position + 1, spending: spendingAfter(before, event) };
  if (event.type === "outage") return { ...summary, outage: event.service };
  if (isNote(event.type)) return summary;
  const since = isWorking(before.route.status) && isWorking(route.status) ? before.since : at;
  const holds = route.status === "held" ? holdsAmong(findingsOf(event)) : [];
  const isAdvisory = advisoryAfter(before.isAdvisory, event);
  return { ...summary, since, holds, isAdvisory, isRejected: false, outage: null, ...consequences(before, at, event) };
}

function spendingAfter({ spending }: Summary, event: TaskEvent): Spending[] {
  const usage = "usage" in event && event.usage ? [event.usage].flat() : [];
  return usage.length > 0 ? totalsByModel([...spending, ...usage.map(spendingOf)]) : spending;
}

function findingsOf(event: TaskEvent): Finding[] {
  if (event.type === "decided") return event.decision.findings;
  return event.type === "interrupted" ? event.findings : [GAVE_UP];
}

function consequences(before: Summary, at: number, event: TaskEvent): Partial<Summary> {
  switch (event.type) {
    case "decided":
      return afterDecision(before, at, event);
    case "approved":
      return afterAnswer(before, true);
    case "declined":
    case "redraft-requested":
      return isWorking(before.route.status) ? {} : afterAnswer(before, false);
    case "drafted":
    case "approval-carried":
      return { unanswered: [] };
    default:
      return {};
  }
}

function afterDecision(before: Summary, at: number, { decision }: EventOf<"decided">): Partial<Summary> {
  const { verdict, claims, findings } = decision;
  return {
    isRejected: verdict === "REJECT" && !before.route.byWorker,
    verdicts: [...before.verdicts, { at, verdict }],
    // Two machines' clocks can disagree.
    millisecondsToVerdict: before.millisecondsToVerdict ?? Math.max(0, at - before.since),
    claims: before.claims + claims.length,
    fabrications: before.fabrications + claims.filter((claim) => claim.fabricated).length,
    unanswered: [...new Set(findings.filter(blocks).map(({ rule }) => rule))],
  };
}

const afterAnswer = ({ answers, unanswered }: Summary, isOverruled: boolean): Partial<Summary> => ({
  answers: [...answers, ...unanswered.map((rule) => ({ rule, isOverruled }))],
  unanswered: [],
});
