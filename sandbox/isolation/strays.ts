import { readFileSync, readlinkSync } from "node:fs";
import { isWithin } from "./confined.ts";
import { listProcesses, readProcess } from "./family.ts";
import { HAS_PROC, processTable } from "./process-table.ts";

/** A process may start another as it is ended. */
const MOST_ROUNDS = 10;

/** Ends the daemons that unconfined commands in `folder` left, which no process group holds. */
export function endStrays(folder: string): void {
  const ended = new Set<number>();
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const strays = straysOf(folder).filter((pid) => !ended.has(pid));
    if (strays.length === 0) return;
    for (const pid of strays) {
      ended.add(pid);
      kill(pid);
    }
  }
}

function straysOf(folder: string): number[] {
  if (HAS_PROC) return listProcesses().filter((pid) => isStray(pid, folder));
  return processTable().flatMap(({ pid, parent, text }) =>
    pid !== process.pid && parent !== process.pid && text.includes(` ASSAY_OUT=${folder}/`) ? pid : [],
  );
}

/** It has a command's environment, or it works in the folder and is nobody's shell. */
function isStray(pid: number, folder: string): boolean {
  try {
    const [use] = readProcess(pid);
    if (!use || pid === process.pid || use.parent === process.pid) return false;
    if (`\0${readFileSync(`/proc/${pid}/environ`, "utf8")}`.includes(`\0ASSAY_OUT=${folder}/`)) return true;
    return !use.hasTerminal && isWithin(folder, readlinkSync(`/proc/${pid}/cwd`));
  } catch {
    return false;
  }
}

/** A negative id names a process group. */
export function kill(pid: number): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch {
    // It has ended already.
  }
}
