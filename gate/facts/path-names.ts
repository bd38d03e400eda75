import { LANGUAGES } from "../languages/index.ts";
import { otherPaths } from "../languages/other-paths.ts";
import type { FileNames, Places } from "../languages/parts/paths.ts";

const CONVENTIONS = [...LANGUAGES.map(({ paths }) => paths), otherPaths];

/** Whether some language names files of this kind so. */
export function isNamedAs(kind: keyof FileNames, path: string): boolean {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return CONVENTIONS.some(({ names }) => names[kind]?.test(name));
}

/** Whether some language keeps files of this kind there. */
export const liesIn = (place: keyof Places, path: string): boolean =>
  CONVENTIONS.some(({ places }) => places?.[place]?.test(path));

/** The names of the folders above a path, outermost first. */
export const foldersOf = (path: string): string[] => path.split("/").slice(0, -1);
