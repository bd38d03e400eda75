import { lstat, mkdir, readdir, rename, rmdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import * as z from "zod";
import type { Install } from "../ecosystems/ecosystem.ts";
import { isPlainFolder } from "../isolation/confined.ts";
import { copyPath, listingHashOf, megabytesIn } from "../isolation/folders.ts";
import type { Workspace } from "../isolation/workspace.ts";
import type { TreeView } from "../tree-view.ts";

export const CONTENTS_FILE = "contents.json";
export const Contents = z.object({
  /** What the install added to the tree, from the repository's root. */
  added: z.array(z.string()),
  megabytes: z.number(),
  /** Tells this install from any other, and from itself once it is damaged. Earlier versions left none. */
  listing: z.string().optional(),
});

/** What one install produced: a folder with `home` and the added parts of `tree`. It is never written again. */
export interface Layer extends z.infer<typeof Contents> {
  folder: string;
}

export const listingOf = (folder: string): Promise<string> => listingHashOf(folder, ["home", "tree"]);

/** Moves a finished install out of its workspace into `folder`. */
export async function harvest(workspace: Workspace, tree: TreeView, install: Install, folder: string): Promise<Layer> {
  const added = await addedPaths(workspace.places.tree, tree, install);
  for (const path of ["home", ...added.map((each) => join("tree", each))]) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await rename(join(workspace.folder, path), join(folder, path));
  }
  const [megabytes, listing] = await Promise.all([megabytesIn(folder), listingOf(folder)]);
  const contents = { added, megabytes, listing };
  await writeFile(join(folder, CONTENTS_FILE), JSON.stringify(contents));
  return { folder, ...contents };
}

async function addedPaths(root: string, tree: TreeView, install: Install): Promise<string[]> {
  const folders = new Set(["."]);
  for (const file of tree.files.keys()) {
    for (let folder = dirname(file); !folders.has(folder); folder = dirname(folder)) folders.add(folder);
  }
  const added: string[] = [];
  for (const folder of folders) {
    if (!(await isPlainFolder(join(root, folder)))) continue;
    const paths = (await readdir(join(root, folder)))
      .filter((name) => name !== ".git")
      .map((name) => join(folder, name));
    added.push(...paths.filter((path) => !folders.has(path) && !tree.files.has(path) && install.keeps(path)));
  }
  return added;
}

/** Gives a checked-out workspace its own view of a layer. Returns the paths that it added to the tree. */
export async function applyLayer(layer: Layer, workspace: Workspace, how: "overlay" | "copy"): Promise<string[]> {
  const place = async (path: string): Promise<boolean> => {
    const [from, to] = [join(layer.folder, path), join(workspace.folder, path)];
    // The tree's own files win, and its links are never followed.
    if (!(await isPlainFolder(dirname(to))) || (await lstat(to).catch(() => null))) return false;
    if (how === "overlay" && (await isPlainFolder(from))) await workspace.addOverlay(from, path);
    else await copyPath(from, to);
    return true;
  };
  await rmdir(workspace.places.home);
  await place("home");
  const placed: string[] = [];
  for (const path of layer.added) if (await place(join("tree", path))) placed.push(path);
  return placed;
}
