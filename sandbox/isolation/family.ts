import { existsSync, readdirSync, readFileSync } from "node:fs";

interface ProcessUse {
  pid: number;
  parent: number;
  /** In clock ticks since the machine started. */
  started: number;
  pages: number;
  hasTerminal: boolean;
}

/** Past this, an id that is still listed may have gone to another process. */
const LISTING_HOLDS_MS = 1000;

/** When each process began, as of the last look. */
let known = { at: 0, starts: new Map<number, number>() };

/** A process and its descendants. Those that began before it are not read again, since most of a machine's did. */
export function familyOf(pid: number): ProcessUse[] {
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
  const children = Map.groupBy(candidates, ({ parent }) => parent);
  const family = [root];
  for (const member of family) family.push(...(children.get(member.pid) ?? []));
  return family;
}

export const startOf = (pid: number): number | undefined => readProcess(pid)[0]?.started;

/** None where there is no /proc. */
export const listProcesses = (): number[] =>
  existsSync("/proc") ? readdirSync("/proc").map(Number).filter(Boolean) : [];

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
        pages: Number(fields[21]),
        hasTerminal: fields[4] !== "0",
      },
    ];
  } catch {
    return [];
  }
}
