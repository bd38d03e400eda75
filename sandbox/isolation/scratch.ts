import { hash } from "node:crypto";
import { existsSync, readlinkSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { hostname } from "node:os";
import { basename, join } from "node:path";
import { entriesByAge, removeFolder } from "./folders.ts";

/** For the folders of another machine or container, whose processes cannot be seen from here. */
const ABANDONED_MS = 24 * 60 * 60_000;
const NAMESPACE = "/proc/self/ns/pid";

/** Names the set of processes within which a process id means something. */
const here = (): string =>
  hash("sha256", hostname() + (existsSync(NAMESPACE) ? readlinkSync(NAMESPACE) : "")).slice(0, 8);

/** Its name says which process owns it. */
export const newJobFolder = (scratch: string): Promise<string> =>
  mkdtemp(join(scratch, `job-${here()}-${process.pid}-`));

/** Removes what a process left when it was killed. */
export async function removeAbandoned(scratch: string): Promise<void> {
  for (const { path, age } of await entriesByAge(scratch)) {
    const [, where, pid] = basename(path).split("-");
    if (age > ABANDONED_MS || (where === here() && hasEnded(Number(pid)))) await removeFolder(path);
  }
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}
