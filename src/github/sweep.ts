import type { Logger } from "pino";
import { messageOf, Outage } from "../../gate/schema/errors.ts";
import type { Access } from "./access.ts";
import { MissedDeliveries } from "./missed-deliveries.ts";
import type { Runner } from "./runner.ts";

export interface SweepParts {
  access: Access;
  runner: Pick<Runner, "resume">;
  log: Logger;
}

/** Kept between an App's sweeps, so that only the first reads its whole history of deliveries. */
const missedByApp = new WeakMap<Access, MissedDeliveries>();

/** Wakes unfinished tasks and has missed deliveries sent again. It never throws: the next sweep tries again. */
export async function sweep({ access, runner, log }: SweepParts): Promise<void> {
  const missed = missedByApp.get(access) ?? new MissedDeliveries(access, log);
  missedByApp.set(access, missed);
  const logFailure = (what: string) => (error: unknown) => {
    if (error instanceof Outage) log.warn({ service: error.service }, `Waiting out an outage: ${messageOf(error)}`);
    else log.error({ err: error }, `The sweep could not ${what}`);
  };
  await Promise.all([
    runner.resume().catch(logFailure("wake unfinished tasks")),
    missed.recover().catch(logFailure("recover missed deliveries")),
  ]);
}
