import { setTimeout } from "node:timers/promises";

/** Under load the Firestore emulator, not the workers, sets the pace. */
const LONGEST_WAIT_MS = 30 * 60_000;

/** The sum of a metric's samples. */
export async function metric(origin: string, name: string): Promise<number> {
  const lines = (await (await fetch(`${origin}/metrics`)).text()).split("\n").filter((line) => line.startsWith(name));
  return lines.length === 0 ? Number.NaN : lines.reduce((sum, line) => sum + Number(line.split(" ").at(-1)), 0);
}

/** Waits until the server's queues are empty. False if they never are. */
export async function drained(origin: string, pollMs = 50): Promise<boolean> {
  for (const end = Date.now() + LONGEST_WAIT_MS; Date.now() < end; await setTimeout(pollMs)) {
    if ((await metric(origin, "assay_jobs_pending")) === 0) return true;
  }
  return false;
}
