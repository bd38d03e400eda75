import { lstat, mkdir, readdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";

/** Loaded on first use, since a quick check starts none of these programs. */
const run = async (program: string, args: string[], options?: { reject: boolean }) =>
  (await import("execa")).execa(program, args, options);

/** Also removes what a run left read-only or unreadable. */
export async function removeFolder(path: string): Promise<void> {
  try {
    await rm(path, { recursive: true, force: true });
  } catch {
    await run("chmod", ["-R", "u+rwX", path], { reject: false });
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
  const { stdout } = await run("du", ["-sk", path], { reject: false });
  return (Number.parseInt(stdout, 10) || 0) / 1024;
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
