import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

export const HAS_PROC = existsSync("/proc/self/stat");

export interface Listed {
  pid: number;
  parent: number;
  kilobytes: number;
  /** Its command, and then its environment. */
  text: string;
}

/** Every process, for systems without /proc. The options are those that BSD's `ps` and Linux's share. */
export function processTable(): Listed[] {
  const asked = ["axeww", ...["pid=", "ppid=", "rss=", "command="].flatMap((field) => ["-o", field])];
  const { stdout } = spawnSync("ps", asked, { encoding: "utf8", maxBuffer: Number.POSITIVE_INFINITY });
  return [...(stdout ?? "").matchAll(/^ *(\d+) +(\d+) +(\d+) (.*)$/gm)].map(([, pid, parent, size, text = ""]) => ({
    pid: Number(pid),
    parent: Number(parent),
    kilobytes: Number(size),
    text,
  }));
}
