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

/** Of the budget: three minutes by default. */
const ONE_TESTS_SHARE = 0.15;
const LOOKS = 20;

/** Ends a run in which one test goes on and on. It needs no measure, so it also works where the base hangs. */
export class TestWatch implements Disposable {
  /** Never settles unless a test hangs. */
  readonly limit: Promise<TimeLimit>;
  readonly #timer: NodeJS.Timeout;

  constructor(budgetMinutes: number, running: () => Promise<string | undefined>) {
    const { promise, resolve } = Promise.withResolvers<TimeLimit>();
    const milliseconds = budgetMinutes * 60_000 * ONE_TESTS_SHARE;
    let [last, since]: [string | undefined, number] = [undefined, 0];
    const look = async (): Promise<void> => {
      const test = await running();
      if (test !== last) [last, since] = [test, Date.now()];
      if (!test || Date.now() - since < milliseconds) return;
      const error = `The test run was stopped, because one test had run for ${Math.ceil(milliseconds / 1000)} s.`;
      const remedy = `Mend or skip that test. If it does not hang, set tests.timeout in ${POLICY_PATH}.`;
      resolve({ milliseconds: 0, trouble: { kind: "timeout", error, remedy } });
    };
    this.limit = promise;
    this.#timer = setInterval(look, Math.min(milliseconds / LOOKS, 60_000));
  }

  [Symbol.dispose](): void {
    clearInterval(this.#timer);
  }
}
