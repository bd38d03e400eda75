import type { EventOf, PersonEvent } from "../trail/events.ts";
import type { TaskState } from "./state.ts";
import { nextRoute } from "./transitions.ts";

/** What can be done to a task from outside. */
export type Act = PersonEvent | EventOf<"superseded" | "approval-carried">;

const AS_DONE: Record<Act["type"], string> = {
  approved: "approved",
  "approval-carried": "approved",
  "redraft-requested": "redrafted",
  declined: "declined",
  retried: "retried",
  stopped: "stopped",
  superseded: "replaced",
};

/** Why an act does not fit the task as it stands, or null where it does. */
export function whyNot(state: TaskState, act: Act): string | null {
  if (!nextRoute(state, act)) {
    const isGiven = act.type === "redraft-requested" && !state.byWorker;
    return `task ${state.id} ${isGiven ? "is another author's patch" : `is ${state.status}`}, so it cannot be ${AS_DONE[act.type]}`;
  }
  if (!("digest" in act)) return null;
  const digest = state.decided?.decision.digest;
  if (!digest) return `task ${state.id} has no checked patch to approve`;
  return act.digest === digest
    ? null
    : `that digest does not name the patch and findings as they stand, which is ${digest}`;
}
