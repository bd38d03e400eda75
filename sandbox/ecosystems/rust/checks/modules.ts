import { basename, dirname, join, relative } from "node:path/posix";
import { readAll } from "../../../checks/affected.ts";
import { isInside, type TreeView } from "../../../tree-view.ts";

const FIRST_FILE = /^(src\/(lib|main)|build|(src\/bin|tests|examples|benches)\/[^/]+(\/main)?)\.rs$/;

const stemOf = (path: string): string => path.replace(/(\/mod)?\.rs$/, "");
const nameOf = (path: string): string => RegExp.escape(basename(stemOf(path)));

/** The attributes on the `mod` items that lead to a file of the package in `folder`, as far as they follow convention. */
export async function attributesAbove(tree: TreeView, folder: string, path: string): Promise<string[]> {
  if (FIRST_FILE.test(relative(folder, path))) return [];
  const above = dirname(stemOf(path));
  const parents = [`${above}.rs`, ...["mod", "lib", "main"].map((name) => join(above, `${name}.rs`))];
  const item = new RegExp(
    String.raw`((?:#\[[^\]]*\]\s*|//.*\s*)*)(?:pub(?:\([^)]*\))?\s+)?\bmod\s+${nameOf(path)}\s*;`,
  );
  for (const parent of await readAll(
    tree,
    parents.filter((each) => each !== path),
  )) {
    const [, attributes] = parent.text.match(item) ?? [];
    if (attributes !== undefined) return [attributes, ...(await attributesAbove(tree, folder, parent.path))];
  }
  return [];
}

/** Whether nothing in its package could bring a file under src/ into a build: no `mod`, path, target or macro. */
export async function isOrphan(tree: TreeView, folder: string, path: string): Promise<boolean> {
  const inPackage = relative(folder, path);
  if (!inPackage.startsWith("src/") || FIRST_FILE.test(inPackage)) return false;
  const isCandidate = (each: string) => each !== path && isInside(folder, each) && /\.rs$|Cargo\.toml$/.test(each);
  const byName = new RegExp(String.raw`^(?!\s*//).*\bmod\s+((r#)?${nameOf(path)}\s*;|\$)`, "m");
  const folderName = RegExp.escape(basename(dirname(path)));
  const byPath = new RegExp(String.raw`\b${RegExp.escape(basename(path))}"|[/"]${folderName}/?"\s*\)|\bautomod\b`);
  const others = await readAll(tree, [...tree.files.keys()].filter(isCandidate));
  return !others.some(({ text }) => byName.test(text) || byPath.test(text));
}
