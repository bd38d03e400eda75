import { posix } from "node:path";
import { clip } from "../clip.ts";

const LEVELS_OF_DETAIL = [
  { depth: Number.POSITIVE_INFINITY, names: 200 },
  { depth: Number.POSITIVE_INFINITY, names: 12 },
  { depth: 4, names: 6 },
  { depth: 3, names: 0 },
  { depth: 2, names: 0 },
  { depth: 1, names: 0 },
];
/** The root's files say what kind of project this is, so they are named at every level. */
const ROOT_NAMES = 40;

/** One line a folder, in as much detail as fits in `limit` characters. */
export function repositoryMap(paths: string[], limit: number): string {
  const sorted = paths.toSorted();
  let map = "";
  for (const { depth, names } of LEVELS_OF_DETAIL) {
    const folders = Map.groupBy(sorted, (path) => posix.dirname(path).split("/").slice(0, depth).join("/"));
    map = [...folders].map(([folder, files]) => lineFor(folder, files, names)).join("\n");
    if (map.length <= limit) break;
  }
  return clip(map, limit);
}

function lineFor(folder: string, files: string[], names: number): string {
  const atRoot = folder === ".";
  const shown = files.slice(0, atRoot ? Math.max(names, ROOT_NAMES) : names);
  const listed = shown.map((path) => (atRoot ? path : path.slice(folder.length + 1)));
  return [`${folder}/:`, ...listed, ...(shown.length < files.length ? [`(${files.length} files)`] : [])].join(" ");
}
