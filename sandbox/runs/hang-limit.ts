import type { Run } from "../../gate/schema/evidence.ts";
import { POLICY_PATH } from "../../gate/schema/policy.ts";
import type { TimeLimit } from "../isolation/process.ts";

const SLOWDOWN = 10;
const GRACE_MS = 100_000;

/** An endless loop in a quick suite should not cost the whole budget. Null where the base gives no measure. */
export function hangLimitAfter(base: Run): TimeLimit | null {
  if (base.trouble || !base.tests.some(({ status }) => status === "passed")) return null;
  const milliseconds = GRACE_MS + SLOWDOWN * base.milliseconds;
  const seconds = (duration: number): number => Math.ceil(duration / 1000);
  const error = `The test run was stopped after ${seconds(milliseconds)} s; the base's whole suite takes ${seconds(base.milliseconds)} s.`;
  const remedy = `If nothing hangs, set tests.timeout in ${POLICY_PATH}.`;
  return { milliseconds, trouble: { kind: "timeout", error, remedy } };
}
