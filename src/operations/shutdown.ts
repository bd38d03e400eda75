import type { Logger } from "pino";
import { within } from "../queue/deadline.ts";

const STOP_SIGNALS = ["SIGTERM", "SIGINT"] as const;
/** Cloud Run and Docker send SIGKILL 10 seconds after SIGTERM. */
const DEADLINE_MS = 8000;

/** On a stop signal, closes and ends the process, whatever is still under way. Disposing of the result undoes that. */
export function exitOnSignal(close: () => Promise<void>, log: Logger): Disposable {
  const stop = async (signal: string) => {
    log.info({ signal }, "Handing over");
    const closed = close().catch((error: unknown) => log.error({ err: error }, "Could not close cleanly"));
    await within(DEADLINE_MS, closed, () => log.warn("Leaving before everything has closed"));
    process.exit(0);
  };
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  return {
    [Symbol.dispose]() {
      for (const signal of STOP_SIGNALS) process.off(signal, stop);
    },
  };
}
