import type { Trouble } from "../../gate/schema/evidence.ts";
import type { Limits } from "../limits.ts";
import { familyOf } from "./family.ts";
import { megabytesIn } from "./folders.ts";

const PROCESS_CHECK_MS = 250;
const DISK_CHECK_MS = 2000;

const CAPS = {
  ASSAY_SANDBOX_MEMORY_MB: { kind: "memory", unit: "MB of memory" },
  ASSAY_SANDBOX_PROCESSES: { kind: "memory", unit: "processes" },
  ASSAY_SANDBOX_DISK_MB: { kind: "disk", unit: "MB of disk" },
  ASSAY_SANDBOX_OUTPUT_MB: { kind: "output", unit: "MB of output" },
} as const;

export type Meter = (cap: keyof typeof CAPS, used: number) => void;

/** Calls `stop` when a reading is over its limit. */
export function meterFor(limits: Limits, stop: (trouble: Trouble) => void): Meter {
  return (cap, used) => {
    if (used <= limits[cap]) return;
    stop({
      kind: CAPS[cap].kind,
      error: `The command was stopped for using more than ${limits[cap]} ${CAPS[cap].unit}.`,
      remedy: `If it needs that much, raise ${cap} where Assay runs.`,
    });
  };
}

/** Measures a whole process tree, which the kernel's per-process limits cannot. Returns the way to stop measuring. */
export function watch(pid: number, folder: string, meter: Meter): () => void {
  const processTimer = setInterval(() => {
    const family = familyOf(pid);
    meter("ASSAY_SANDBOX_PROCESSES", family.length);
    meter("ASSAY_SANDBOX_MEMORY_MB", family.reduce((sum, { kilobytes }) => sum + kilobytes, 0) / 1024);
  }, PROCESS_CHECK_MS);
  let watching = true;
  const diskTimer = setTimeout(async () => {
    meter("ASSAY_SANDBOX_DISK_MB", await megabytesIn(folder));
    if (watching) diskTimer.refresh();
  }, DISK_CHECK_MS);
  return () => {
    watching = false;
    clearInterval(processTimer);
    clearTimeout(diskTimer);
  };
}
