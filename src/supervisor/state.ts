import type { Finding } from "../../gate/schema/finding.ts";
import type { EventOf, Opening, Publication, RoleUsage } from "../trail/events.ts";
import type { TrailRecord } from "../trail/record.ts";
import { advisoryAfter } from "./advisory.ts";
import { firstRoute, isNote, nextRoute, type Route } from "./transitions.ts";

/** A task as its trail tells it. It comes from events, so all of it is redacted and safe to show. */
export interface TaskState extends Route {
  id: string;
  opening: Opening;
  /** The blob that holds the opening unredacted. */
  exactOpening: string;
  records: TrailRecord[];
  /** The hash of the last record. */
  head: string;
  drafts: EventOf<"drafted">[];
  /** The patch of a draft that was begun and not yet submitted. */
  savedWork: string | null;
  decisions: EventOf<"decided">[];
  /** The decision on the newest patch; null while that patch has none. */
  decided: EventOf<"decided"> | null;
  /** Set while the task is held for one of these, and not for its verdict. */
  gaveUp: EventOf<"gave-up"> | null;
  interruption: Finding[] | null;
  approval: EventOf<"approved" | "approval-carried"> | null;
  declined: EventOf<"declined"> | null;
  /** A reviewer's words for the next draft. */
  guidance: string | null;
  publication: Publication | null;
  /** Set until the next step succeeds. */
  outage: EventOf<"outage"> | null;
  usage: RoleUsage[];
  /** The comment or check run is up to date. */
  reported: boolean;
  /** Its verdict is advice, which blocks nothing and waits for nobody. */
  isAdvisory: boolean;
}

export function foldTask(records: TrailRecord[]): TaskState {
  const [first, ...rest] = records;
  if (first?.event.type !== "opened") throw new Error("a task's trail must start with its opening");
  const { opening } = first.event;
  const state: TaskState = {
    ...firstRoute(opening.given === null),
    id: first.task,
    opening,
    exactOpening: first.event.exact,
    records: [first],
    head: first.hash,
    drafts: [],
    savedWork: null,
    decisions: [],
    decided: null,
    gaveUp: null,
    interruption: null,
    approval: null,
    declined: null,
    guidance: null,
    publication: null,
    outage: null,
    usage: [],
    reported: false,
    isAdvisory: opening.given?.advisory === true,
  };
  for (const record of rest) foldInto(state, record);
  return state;
}

/** The state after one more record. `before` stays as it was. */
export function applyRecord(before: TaskState, record: TrailRecord): TaskState {
  const { records, drafts, decisions, usage } = before;
  const state = { ...before, records: [...records], drafts: [...drafts], decisions: [...decisions], usage: [...usage] };
  foldInto(state, record);
  return state;
}

/** In place, because copying the lists for each record would make a long task's fold quadratic. */
function foldInto(state: TaskState, record: TrailRecord): void {
  const { event } = record;
  const route = nextRoute(state, event);
  if (!route) throw new Error(`task ${state.id} cannot go from "${state.status}" by "${event.type}"`);
  Object.assign(state, route, { head: record.hash, reported: event.type === "reported" });
  state.records.push(record);
  state.isAdvisory = advisoryAfter(state.isAdvisory, event);
  if (event.type === "drafted") state.drafts.push(event);
  if (event.type === "decided") state.decisions.push(event);
  if (event.type === "work-saved") state.savedWork = event.patch;
  if (event.type === "outage") state.outage = event;
  if ("usage" in event && event.usage) state.usage.push(...[event.usage].flat());
  if (!isNote(event.type))
    Object.assign(state, { outage: null, gaveUp: null, interruption: null }, consequences(event));
}

/** The hash of the last event that moved the task. */
export const lastMove = ({ records }: TaskState): string | undefined =>
  records.findLast(({ event }) => !isNote(event.type))?.hash;

/** The notes of one type since the task last moved. */
export const notesSinceMove = ({ records }: TaskState, type: TrailRecord["event"]["type"]): TrailRecord[] =>
  records.slice(records.findLastIndex(({ event }) => !isNote(event.type))).filter(({ event }) => event.type === type);

function consequences(event: TrailRecord["event"]): Partial<TaskState> {
  switch (event.type) {
    case "drafted":
      return { decided: null, approval: null, guidance: null, savedWork: null };
    case "decided":
      return { decided: event, approval: null };
    case "gave-up":
      return { gaveUp: event, savedWork: null };
    case "interrupted":
      return { interruption: event.findings };
    case "approved":
    case "approval-carried":
      return { approval: event };
    case "redraft-requested":
      return { guidance: event.guidance, approval: null };
    case "declined":
      return { declined: event };
    case "published":
      return { publication: event.publication };
    default:
      return {};
  }
}
