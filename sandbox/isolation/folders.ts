import { execFile } from "node:child_process";
import { hash } from "node:crypto";
import { lstatSync, readlinkSync } from "node:fs";
import { lstat, mkdir, readdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";

/** Not execa, which would take longer to load than these programs take to run. */
const run = promisify(execFile);

/** Also removes what a run left read-only or unreadable. */
export async function removeFolder(path: string): Promise<void> {
  try {
    // Several times quicker than Node's own, on a tree of any size.
    await run("rm", ["-rf", "--", path]);
  } catch {
    await run("chmod", ["-R", "u+rwX", path]).catch(() => {});
    await rm(path, { recursive: true, force: true });
  }
}

/** Keeps links, modes and times. `to` must not exist. */
export async function copyPath(from: string, to: string): Promise<void> {
  await mkdir(dirname(to), { recursive: true });
  await run("cp", ["-a", from, to]);
}

export async function megabytesIn(path: string): Promise<number> {
  // du complains of files that vanish as it reads, and still prints the total.
  const { stdout } = await run("du", ["-sk", path], { maxBuffer: Number.POSITIVE_INFINITY }).catch(
    (error: { stdout: string }) => error,
  );
  return (Number.parseInt(stdout, 10) || 0) / 1024;
}

/** A hash of the name, size, mode and time of every file in these folders. No file is read, so it is quick. */
export async function listingHashOf(root: string, folders: string[]): Promise<string> {
  const list = async (folder: string): Promise<string[]> => {
    // A folder that is missing or unreadable shows in the listing by what it lacks.
    const entries = await readdir(`${root}/${folder}`, { withFileTypes: true }).catch(() => null);
    if (!entries) return [];
    const lines = entries.map((entry) => {
      const path = `${folder}/${entry.name}`;
      return entry.isDirectory() ? list(path) : `${path} ${describe(`${root}/${path}`)}`;
    });
    return [folder, ...(await Promise.all(lines)).flat()];
  };
  return hash("sha256", (await Promise.all(folders.map(list))).flat().sort().join("\0"));
}

function describe(path: string): string {
  try {
    const stats = lstatSync(path);
    return `${stats.mode} ${stats.size} ${stats.mtimeMs} ${stats.isSymbolicLink() ? readlinkSync(path) : ""}`;
  } catch {
    return "unreadable";
  }
}

/** What a folder holds, most recently touched first. */
export async function entriesByAge(folder: string): Promise<{ path: string; age: number }[]> {
  const names = await readdir(folder).catch(() => []);
  const entries = await Promise.all(
    names.map(async (name) => {
      const path = join(folder, name);
      const stats = await lstat(path).catch(() => null);
      return stats ? [{ path, age: Date.now() - stats.mtimeMs }] : [];
    }),
  );
  return entries.flat().sort((a, b) => a.age - b.age);
}
