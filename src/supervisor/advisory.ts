import type { Policy } from "../../gate/schema/policy.ts";
import type { MachineEvent, Opening, TaskEvent } from "../trail/events.ts";

/** Only a pull request can be let through. A draft is pushed on a permit or not at all, and the CLI's exit codes stay. */
export function markAdvisory(event: MachineEvent, { place }: Opening, policy: Policy | undefined): MachineEvent {
  const isAdvice = place.kind === "pull-request" && policy?.mode === "advise";
  return isAdvice && (event.type === "decided" || event.type === "interrupted") ? { ...event, advisory: true } : event;
}

/** Each step reads the policy anew, so the last to end says whether the task only advises. */
export const advisoryAfter = (before: boolean, event: TaskEvent): boolean =>
  event.type === "decided" || event.type === "interrupted" ? event.advisory === true : before;
