import { randomUUID } from "node:crypto";
import type { Logger } from "pino";
import { messageOf } from "../../gate/schema/errors.ts";
import type { Queue } from "../queue/queue.ts";

/** Asks for a sweep now and in every period. A period is a job's key, so many workers make one sweep between them. */
export async function scheduleSweeps(sweeps: Queue<null>, periodMs: number, log: Logger): Promise<Disposable> {
  const ask = (key: string) =>
    sweeps
      .add({ key, lane: "sweep", group: "sweep", payload: null })
      .catch((error: unknown) => log.warn(`Could not ask for a sweep: ${messageOf(error)}`));
  await ask(`start/${randomUUID()}`);
  return setInterval(() => ask(`period/${periodMs}/${Math.floor(Date.now() / periodMs)}`), periodMs);
}
