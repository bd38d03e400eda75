import { existsSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { InputError, messageOf } from "../../gate/schema/errors.ts";
import type { LocalRepository } from "./local.ts";
import type { Repository } from "./repository.ts";
import { gitOnWorkTree, type WorkTreeGit } from "./work-tree-git.ts";

/** A work tree's uncommitted changes, as a commit that only Assay's store has. */
export interface Uncommitted {
  commit: string;
  /** How many files differ from HEAD. */
  files: number;
}

/**
 * Commits the work tree on `head` as `git add -A` would record it, or gives null where that changes nothing.
 * Only `store` is written. What lies at `leftOut` and is untracked is no part of it.
 * The file at `asCommitted` is taken as `head` has it, or lacks it.
 */
export async function captureWorkTree(
  local: LocalRepository,
  store: Repository,
  head: string,
  leftOut: string[],
  asCommitted?: string,
): Promise<Uncommitted | null> {
  if (local.workTree === null) return null;
  const excludes = pathsWithin(local.workTree, [...leftOut, store.directory]).map(
    (path) => `--exclude=/${path.replace(/[\\*?[ ]/g, "\\$&")}`,
  );
  const run = await gitOnWorkTree(local.workTree, local, store.directory);
  const recorded = await recordFiles(run, excludes).catch((error: unknown) => {
    throw new InputError(`cannot read the work tree (--head HEAD judges the last commit): ${messageOf(error)}`);
  });
  const committed = await store.treeOf(head);
  const take = pathsWithin(local.workTree, asCommitted === undefined ? [] : [asCommitted]);
  const tree =
    take.length > 0
      ? await store.mixTree(committed, recorded, { start: "head", take, write: {}, files: null })
      : recorded;
  if (tree === committed) return null;
  const [commit, changed] = await Promise.all([
    store.commitTree(tree, [head, ...beingMerged(local)], "Uncommitted changes"),
    store.diffs.files([committed, tree]),
  ]);
  return { commit, files: changed.length };
}

/** Not `git add` itself, which runs `git status` in each submodule, under that submodule's settings. */
async function recordFiles(run: WorkTreeGit, excludes: string[]): Promise<string> {
  const [touched, untracked] = await Promise.all([
    run(["diff-files", "-z", "--name-status", "--no-renames", "--ignore-submodules=dirty"]),
    run(["ls-files", "-z", "--others", "--exclude-standard", ...excludes]),
  ]);
  // Latin-1 carries a name through unchanged, whatever its encoding.
  const changes = [...touched.toString("latin1").matchAll(/(\w)\0([^\0]+\0)/g)];
  const paths = (isGone: boolean) =>
    changes.flatMap(([, status, path = ""]) => ((status === "D") === isGone ? path : []));
  const update = async (options: string[], list: string[]) => {
    const input = Buffer.from(list.join(""), "latin1");
    if (input.length > 0) await run(["update-index", ...options, "-z", "--stdin"], { input });
  };
  await update(["--force-remove"], paths(true));
  // A nested repository is listed as a folder, and recorded as a link to its commit.
  const added = untracked.toString("latin1").replaceAll("/\0", "\0");
  await update(["--add", "--remove", "--replace"], [...paths(false), added]);
  return (await run(["write-tree", "--missing-ok"])).toString().trim();
}

/** Those that lie in the work tree, from its root. */
function pathsWithin(workTree: string, paths: string[]): string[] {
  // Where a path is a link, both the link and what it leads to.
  const places = paths.flatMap((path) => [realPathOf(path), join(realPathOf(dirname(path)) ?? "/", basename(path))]);
  return places.flatMap((place) => {
    const inside = relative(workTree, place ?? workTree);
    return inside === "" || /^\.\.(\/|$)/.test(inside) ? [] : inside;
  });
}

/** Null for what is not there, or is a pipe. */
function realPathOf(path: string): string | null {
  try {
    return realpathSync.native(path);
  } catch {
    return null;
  }
}

/** During a merge, the work tree holds the other side's commits too. */
function beingMerged({ ownGitDirectory }: LocalRepository): string[] {
  const file = join(ownGitDirectory, "MERGE_HEAD");
  return existsSync(file) ? (readFileSync(file, "utf8").match(/^[0-9a-f]+$/gm) ?? []) : [];
}
