import { statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { isWithin } from "../isolation/confined.ts";
import { OWN_PROGRAMS, OWN_ROOT } from "../own-files.ts";

/** Looks on the operator's PATH, then among what bootstrap installed. Packages, Assay's own Node among them, are passed over. */
export function findProgram(name: string, env: NodeJS.ProcessEnv): string | null {
  const isOperators = (folder: string): boolean =>
    isAbsolute(folder) && !isWithin(join(OWN_ROOT, ".tools"), folder) && !folder.split("/").includes("node_modules");
  const folders = [...(env.PATH ?? "").split(delimiter).filter(isOperators), OWN_PROGRAMS];
  return folders.map((folder) => join(folder, name)).find(isExecutable) ?? null;
}

function isExecutable(path: string): boolean {
  try {
    const stats = statSync(path);
    return stats.isFile() && (stats.mode & 0o111) !== 0;
  } catch {
    return false;
  }
}

/** Changes when the program is upgraded, and costs no process. */
export function identityOf(program: string): string {
  const { size, mtimeMs } = statSync(program);
  return `${program} ${size} ${mtimeMs}`;
}
