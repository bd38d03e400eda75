import { readdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { git } from "./command.ts";
import type { Origin } from "./origin.ts";
import type { Submodule } from "./submodules.ts";

/** A repository on this machine. Nothing is fetched for it. */
export function localOrigin(gitDirectory: string): Origin {
  return {
    gitDirectory,
    async submodule(submodule) {
      for (const place of await placesOf(gitDirectory, submodule))
        if (await holdsCommit(place, submodule.commit)) return localOrigin(place);
      throw new Error("this clone has not fetched that commit");
    },
    fetchLfs: () => Promise.reject(new Error("this clone has not fetched it")),
    remedies: {
      submodule: "Run `git submodule update --init --recursive` on the base and on the patch, then check again.",
      lfs: "Run `git lfs fetch` on the base and on the patch, then check again.",
    },
  };
}

/** Reads a git directory whatever its `core.worktree` says. */
export const gitIn = (gitDirectory: string, args: string[]): Promise<Buffer> =>
  git(["--git-dir", gitDirectory, "--work-tree", gitDirectory, ...args], { mayFindNothing: true });

export async function holdsCommit(gitDirectory: string, commit: string): Promise<boolean> {
  const found = await gitIn(gitDirectory, ["rev-parse", "-q", "--verify", `${commit}^{commit}`]).catch(() => "");
  return found.length > 0;
}

/** Each work tree keeps its own modules, under the names that they had when they were cloned. */
async function placesOf(gitDirectory: string, { name, path }: Submodule): Promise<string[]> {
  const homes = [gitDirectory, ...(await childrenOf(join(gitDirectory, "worktrees")))];
  const modules = homes.map((home) => join(home, "modules"));
  const staysInside = (each: string): boolean => !each.split("/").includes("..");
  const named = staysInside(name) ? modules.map((folder) => join(folder, name)) : [];
  const inPlace = basename(gitDirectory) === ".git" && staysInside(path);
  const others = (await Promise.all(modules.map(childrenOf))).flat();
  return [...new Set([...named, ...(inPlace ? [join(dirname(gitDirectory), path, ".git")] : []), ...others])];
}

async function childrenOf(folder: string): Promise<string[]> {
  return (await readdir(folder).catch(() => [])).map((name) => join(folder, name));
}
