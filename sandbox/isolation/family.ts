import { readdirSync, readFileSync } from "node:fs";
import { HAS_PROC, processTable } from "./process-table.ts";

const PAGE_KILOBYTES = 4;

interface ProcessUse {
  pid: number;
  parent: number;
  /** In clock ticks since the machine started. */
  started: number;
  kilobytes: number;
  hasTerminal: boolean;
}

/** Past this, an id that is still listed may have gone to another process. */
const LISTING_HOLDS_MS = 1000;

/** When each process began, as of the last look. */
let known = { at: 0, starts: new Map<number, number>() };

/** A process and its descendants. Those that began before it are not read again, since most of a machine's did. */
export function familyOf(pid: number): { kilobytes: number }[] {
  if (!HAS_PROC) return descendants(pid, processTable());
  const [root] = readProcess(pid);
  if (!root) return [];
  const earlier = performance.now() - known.at < LISTING_HOLDS_MS ? known.starts : undefined;
  known = { at: performance.now(), starts: new Map() };
  const candidates = listProcesses().flatMap((each) => {
    const started = earlier?.get(each);
    const uses = started !== undefined && started < root.started ? [] : readProcess(each);
    known.starts.set(each, uses[0]?.started ?? started ?? root.started);
    return uses;
  });
  return descendants(pid, candidates);
}

function descendants<Process extends { pid: number; parent: number }>(pid: number, all: Process[]): Process[] {
  const children = Map.groupBy(all, ({ parent }) => parent);
  const family = all.filter((each) => each.pid === pid);
  for (const member of family) family.push(...(children.get(member.pid) ?? []));
  return family;
}

export const startOf = (pid: number): number | undefined => readProcess(pid)[0]?.started;

export const listProcesses = (): number[] => readdirSync("/proc").map(Number).filter(Boolean);

export function readProcess(pid: number): ProcessUse[] {
  try {
    // Node reads UTF-8 in one native call.
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    // The fields of proc_pid_stat(5) after the name, which may itself hold spaces and brackets.
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return [
      {
        pid,
        parent: Number(fields[1]),
        started: Number(fields[19]),
        kilobytes: Number(fields[21]) * PAGE_KILOBYTES,
        hasTerminal: fields[4] !== "0",
      },
    ];
  } catch {
    return [];
  }
}
