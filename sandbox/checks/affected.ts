import type { TreeView } from "../tree-view.ts";
import type { FloorSite } from "./checker.ts";

export interface Source {
  path: string;
  text: string;
}

export const readAll = (tree: TreeView, paths: string[]): Promise<Source[]> =>
  Promise.all(paths.map(async (path) => ({ path, text: (await tree.read(path)) ?? "" })));

/**
 * The source files at head that may have stopped compiling: those that the patch changes, and those that name something
 * whose declaration it alters. `declaration` is global, and one of its groups is the name. It only chooses what to compile.
 */
export async function affectedSources(
  { base, head, changed }: FloorSite,
  isSource: (path: string) => boolean,
  declaration: RegExp,
): Promise<Source[]> {
  const own = changed.filter(isSource);
  const [before, after] = await Promise.all([readAll(base, own), readAll(head, own)]);
  const declared = (sources: Source[]) => sources.flatMap(({ text }) => [...text.matchAll(declaration)]);
  const kept = new Set(declared(after).map(([whole]) => whole));
  const altered = declared(before).flatMap(([whole, ...names]) => (kept.has(whole) ? [] : (names.find(Boolean) ?? [])));
  const mention = new RegExp(`\\b(${altered.join("|")})\\b`);
  const others =
    altered.length > 0 ? [...head.files.keys()].filter((path) => isSource(path) && !own.includes(path)) : [];
  const users = (await readAll(head, others)).filter(({ text }) => mention.test(text));
  return [...after.filter(({ path }) => head.files.has(path)), ...users];
}
