import { records } from "./command.ts";
import type { TreeEntry } from "./raw-diff.ts";

/** Git knows this tree without storing it. */
export const EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";

/** Reads the output of `git ls-tree -r -z`. */
export const parseListing = (output: Buffer): TreeEntry[] =>
  records(output).map((record) => {
    const tab = record.indexOf("\t");
    const [mode = "", , blob = ""] = record.slice(0, tab).split(" ");
    return { path: record.slice(tab + 1), mode, blob };
  });
