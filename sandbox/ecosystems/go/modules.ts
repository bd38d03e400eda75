import { basename, join } from "node:path/posix";
import { nearestWith, type TreeView } from "../../tree-view.ts";

const IGNORED_BY_GO = /(^|\/)(testdata|vendor|[._][^/]+)\//;
const USED_FOLDER =
  /^[ \t]*(?:use[ \t]*\(?[ \t]*)?"?(?!(?:use|go|toolchain|godebug|replace)\b)([^\s"()=]+)"?[ \t)]*$/gm;

/** The modules that the go.work in a folder uses. */
async function workspaceModules(tree: TreeView, folder: string): Promise<string[]> {
  const text = ((await tree.read(join(folder, "go.work"))) ?? "").replace(/\/\/.*|\r/g, "");
  const used = [...text.matchAll(USED_FOLDER)].map(([, path = ""]) => join(folder, path, ".").replace(/\/$/, ""));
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

/** Those that the folder's go.work uses, or else its own. */
export async function modulesOf(tree: TreeView, root: string): Promise<Module[]> {
  const used = await workspaceModules(tree, root);
  const own = used.length > 0 ? used : [root].filter((folder) => isModule(tree, folder));
  const describe = async (folder: string): Promise<Module> => ({
    folder,
    inWorkspace: used.includes(folder) || (await isWorkspaceMember(tree, folder)),
  });
  return Promise.all(own.map(describe));
}

export interface Module {
  folder: string;
  inWorkspace: boolean;
}
