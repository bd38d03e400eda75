import type { Instrument, Submission } from "../../gate/schema/submission.ts";
import type { Instruments } from "../assess/assess.ts";
import type { EventOf } from "../trail/events.ts";
import { instrumentsOf, ROLES } from "../trail/instruments.ts";
import type { TaskState } from "./state.ts";
import { interrupted } from "./step.ts";

const SET_MODEL = "Set ASSAY_MODEL and its key.";
const REMEDIES = { adversary: SET_MODEL, reader: SET_MODEL, sandbox: "Leave out --no-sandbox." };

/** A model that gave no answer counts, since the hold waits for one. A sandbox that would not start does not. */
export function instrumentsUsed({ sandbox }: Instruments, { opinions, evidence }: Submission): Instrument[] {
  const isolated = sandbox.isolates && evidence !== null && evidence.trouble?.kind !== "sandbox";
  return [...ROLES.filter((role) => opinions[role]), ...(isolated ? (["sandbox"] as const) : [])];
}

export const lacking = ({ sandbox, models }: Instruments, needed: Instrument[]): Instrument[] =>
  [...new Set(needed)].filter((each) => (each === "sandbox" ? !sandbox.isolates : !models?.[each]));

/** Holds a task that would go on with fewer instruments than it had. Its last decision stands, and can be approved. */
export function holdIfLacking(parts: Instruments, state: TaskState): EventOf<"interrupted"> | null {
  const had = [...state.decisions.flatMap(instrumentsOf), ...(state.byWorker ? (["adversary"] as const) : [])];
  const missing = lacking(parts, had);
  if (missing.length === 0) return null;
  return interrupted(
    `This task had the ${missing.join(" and the ")}, which this attempt lacks, so nothing was checked again.`,
    `${[...new Set(missing.map((each) => REMEDIES[each]))].join(" ")} Then retry.`,
  );
}
