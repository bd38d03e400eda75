import { basename, dirname, join, relative } from "node:path/posix";
import picomatch from "picomatch";
import type { TreeView } from "../../tree-view.ts";
import { isInside } from "../../tree-view.ts";
import { isPackage, isRequirementsFile, type Manifest, manifestAt, SETTINGS_FILES } from "./manifest.ts";

const TEST_MODULE = /^(test.*|.*_tests?)\.py$/;
const TEST_FOLDER = /(^|\/)(tests?|testing)(\/|$)/;
const NOT_THE_PROJECTS = /(^|\/)(\.[^/]+|_*fixtures?_*|testdata|node_modules|vendor|site-packages|examples?|docs?)\//;

export const isTestModule = (path: string): boolean => TEST_MODULE.test(basename(path));

/** The files beneath a folder, as paths from it. */
export function filesIn(tree: TreeView, folder: string): string[] {
  const start = folder === "." ? 0 : folder.length + 1;
  return [...tree.files.keys()].filter((path) => isInside(folder, path)).map((path) => path.slice(start));
}

/** From the repository's root. */
export function testModulesIn(tree: TreeView, folder: string): string[] {
  // Discovery enters any package, whatever it is called.
  const isPackaged = (path: string): boolean =>
    dirname(path) === "." || (tree.files.has(join(folder, dirname(path), "__init__.py")) && isPackaged(dirname(path)));
  const modules = filesIn(tree, folder).filter(
    (path) => isTestModule(path) && (!NOT_THE_PROJECTS.test(path) || isPackaged(path)),
  );
  return modules.map((path) => join(folder, path));
}

/** The manifests of a project: its own, then those of its workspace's members. Null if the folder is no project. */
export async function projectAt(tree: TreeView, root: string): Promise<[Manifest, ...Manifest[]] | null> {
  const has = (name: string): boolean => tree.files.has(join(root, name));
  const isSite = has("manage.py") && filesIn(tree, root).some(isRequirementsFile);
  const isDescribed = isSite || [...SETTINGS_FILES, "requirements.txt"].some(has);
  if (root !== "." && (has("__init__.py") || !isDescribed)) return null;
  const manifest = await manifestAt(tree, root);
  if (TEST_FOLDER.test(root) && !isPackage(manifest)) return null;
  const awaitsFirstTest = root === "." && isPackage(manifest);
  if (!awaitsFirstTest && testModulesIn(tree, root).length === 0) return null;
  if (await isWorkspaceMember(tree, root)) return null;
  return [manifest, ...(await Promise.all(membersOf(tree, manifest).map((folder) => manifestAt(tree, folder))))];
}

function membersOf(tree: TreeView, { folder, pyproject }: Manifest): string[] {
  const { members = [], exclude = [] } = pyproject.tool?.uv?.workspace ?? {};
  if (members.length === 0) return [];
  const globs = (patterns: string[]): string[] => patterns.map((pattern) => join(pattern, "pyproject.toml"));
  const isMember = picomatch(globs(members), { ignore: globs(exclude) });
  const found = filesIn(tree, folder).filter((path) => path !== "pyproject.toml" && isMember(path));
  return found.map((path) => join(folder, dirname(path)));
}

/** A member is tested with its whole workspace, so that the packages that depend on it run too. */
async function isWorkspaceMember(tree: TreeView, folder: string): Promise<boolean> {
  for (let above = folder; above !== "."; ) {
    above = dirname(above);
    if (membersOf(tree, await manifestAt(tree, above)).includes(folder)) return true;
  }
  return false;
}

/** The text of the files in which people spell out how they run the tests. */
export async function recipesOf(tree: TreeView, root: string): Promise<string> {
  const isRecipe = (path: string): boolean =>
    path.startsWith(".github/workflows/") || /^(Makefile|[Jj]ustfile|noxfile\.py)$/.test(relative(root, path));
  const likely = [...tree.files.keys()].filter((path) => /\.ya?ml$|file(\.py)?$/.test(path));
  return (await Promise.all(likely.filter(isRecipe).map((path) => tree.read(path)))).join("\n");
}
