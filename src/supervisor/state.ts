import type { Finding } from "../../gate/schema/finding.ts";
import type { Usage } from "../../gate/schema/opinions.ts";
import type { TrailRecord } from "../trail/record.ts";
import type { EventOf, Opening, Publication } from "./events.ts";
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
  usage: Usage[];
  /** The comment or check run is up to date. */
  reported: boolean;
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
  };
  return rest.reduce(applyRecord, state);
}

export function applyRecord(before: TaskState, record: TrailRecord): TaskState {
  const { event } = record;
  const route = nextRoute(before, event);
  if (!route) throw new Error(`task ${before.id} cannot go from "${before.status}" by "${event.type}"`);
  const records = [...before.records, record];
  const state: TaskState = { ...before, ...route, records, head: record.hash, reported: event.type === "reported" };
  if (event.type === "outage") return { ...state, outage: event };
  const usage = "usage" in event && event.usage ? state.usage.concat(event.usage) : state.usage;
  if (isNote(event.type)) return { ...state, usage };
  return { ...state, usage, outage: null, gaveUp: null, interruption: null, ...consequences(state, event) };
}

/** The hash of the last event that moved the task. */
export const lastMove = ({ records }: TaskState): string | undefined =>
  records.findLast(({ event }) => !isNote(event.type))?.hash;

/** The notes of one type since the task last moved. */
export const notesSinceMove = ({ records }: TaskState, type: TrailRecord["event"]["type"]): TrailRecord[] =>
  records.slice(records.findLastIndex(({ event }) => !isNote(event.type))).filter(({ event }) => event.type === type);

function consequences(state: TaskState, event: TrailRecord["event"]): Partial<TaskState> {
  switch (event.type) {
    case "drafted":
      return { drafts: [...state.drafts, event], decided: null, approval: null, guidance: null };
    case "decided":
      return { decisions: [...state.decisions, event], decided: event, approval: null };
    case "gave-up":
      return { gaveUp: event };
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
