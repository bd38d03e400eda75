import type { Instrument } from "../../gate/schema/submission.ts";
import type { EventOf } from "./events.ts";

export const ROLES = ["adversary", "reader"] as const;

/** Where a decision does not list them, its costs name the models, and its tests are taken to have been confined. */
export const instrumentsOf = ({ instruments, usage, decision }: EventOf<"decided">): Instrument[] =>
  instruments ?? [
    ...ROLES.filter((role) => usage.some((each) => each.role === role)),
    ...(decision.tests ? (["sandbox"] as const) : []),
  ];
