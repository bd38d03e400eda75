import { basename, dirname, join, relative } from "node:path/posix";
import { nearestWith, type TreeView } from "../../tree-view.ts";

const IGNORED_BY_GO = /(^|\/)(testdata|vendor|[._][^/]+)\//;
const USED_FOLDER =
  /^[ \t]*(?:use[ \t]*\(?[ \t]*)?"?(?!(?:use|go|toolchain|godebug|replace)\b)([^\s"()=]+)"?[ \t)]*$/gm;
const LOCAL_REPLACEMENT = /=>[ \t]*"?(\.[^\s"]*)/g;

async function foldersNamedIn(tree: TreeView, path: string, pattern: RegExp): Promise<string[]> {
  const text = ((await tree.read(path)) ?? "").replace(/\/\/.*|\r/g, "");
  return [...text.matchAll(pattern)].map(([, folder = ""]) => join(dirname(path), folder, ".").replace(/\/$/, ""));
}

/** The modules that the go.work in a folder uses. */
export async function workspaceModules(tree: TreeView, folder: string): Promise<string[]> {
  const used = await foldersNamedIn(tree, join(folder, "go.work"), USED_FOLDER);
  return used.filter((module) => tree.files.has(join(module, "go.mod")));
}

/** Whether a go.work above this folder answers for it. */
export async function isWorkspaceMember(tree: TreeView, folder: string): Promise<boolean> {
  const workspace = nearestWith(tree, folder, "go.work");
  return workspace !== null && workspace !== folder && (await workspaceModules(tree, workspace)).includes(folder);
}

/** A repository from before modules, which gets a go.mod when it is installed. */
export function predatesModules(tree: TreeView): boolean {
  const paths = [...tree.files.keys()].filter((path) => !IGNORED_BY_GO.test(path));
  return paths.some((path) => path.endsWith("_test.go")) && !paths.some((path) => basename(path) === "go.mod");
}

export const isModule = (tree: TreeView, folder: string): boolean =>
  tree.files.has(join(folder, "go.mod")) || (folder === "." && predatesModules(tree));

/** The project's own modules, then those with tests that `replace` one of them with its folder. */
export async function modulesOf(tree: TreeView, root: string): Promise<Module[]> {
  const used = await workspaceModules(tree, root);
  const own = used.length > 0 ? used : [root].filter((folder) => isModule(tree, folder));
  if (own.length === 0) return [];
  const paths = [...tree.files.keys()].filter((path) => !IGNORED_BY_GO.test(relative(root, path)));
  const tested = new Set(
    paths.filter((path) => path.endsWith("_test.go")).map((path) => nearestWith(tree, dirname(path), "go.mod")),
  );
  const dependents: string[] = [];
  for (const path of paths.filter((each) => basename(each) === "go.mod")) {
    if (own.includes(dirname(path)) || !tested.has(dirname(path))) continue;
    const replaced = await foldersNamedIn(tree, path, LOCAL_REPLACEMENT);
    if (replaced.some((folder) => own.includes(folder))) dependents.push(dirname(path));
  }
  const describe = async (folder: string): Promise<Module> => ({
    folder,
    own: own.includes(folder),
    inWorkspace: used.includes(folder) || (await isWorkspaceMember(tree, folder)),
  });
  return Promise.all([...own, ...dependents].map(describe));
}

export interface Module {
  folder: string;
  /** False for one that only depends on the project. */
  own: boolean;
  inWorkspace: boolean;
}
