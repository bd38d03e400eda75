import { dirname, join } from "node:path/posix";
import type { Repository } from "./git/repository.ts";
import { remember } from "./remember.ts";

/** A git tree to look at without checking it out. */
export interface TreeView {
  id: string;
  /** Each path from the repository's root, with its blob id. */
  files: ReadonlyMap<string, string>;
  read(path: string): Promise<string | null>;
  /** The paths whose text holds this, without reading each. */
  search?(text: string): Promise<string[]>;
}

export async function viewTree(repository: Repository, id: string): Promise<TreeView> {
  const files = new Map((await repository.listFiles(id)).map(({ path, blob }) => [path, blob]));
  const texts = new Map<string, Promise<string | null>>();
  const read = async (path: string): Promise<string | null> =>
    files.has(path) ? remember(texts, path, () => repository.readFile(id, path)) : null;
  return { id, files, read, search: (text) => repository.search(id, text) };
}

/** The nearest folder, from this one upwards, that holds a file of this name. */
export function nearestWith(tree: TreeView, folder: string, name: string): string | null {
  if (tree.files.has(join(folder, name))) return folder;
  return folder === "." ? null : nearestWith(tree, dirname(folder), name);
}

export const isInside = (folder: string, path: string): boolean => folder === "." || path.startsWith(`${folder}/`);

/** The folders that hold a path, nearest first. */
export function foldersAbove(path: string): string[] {
  const folder = dirname(path);
  return folder === "." || folder === "/" ? ["."] : [folder, ...foldersAbove(folder)];
}
