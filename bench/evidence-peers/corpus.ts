import type { Files } from "../tools/repository.ts";

export const RUNNERS = ["pytest", "vitest"] as const;
export type RunnerName = (typeof RUNNERS)[number];

/** A file's new text, null to delete it, or a way to get the new text from the old. */
export type Edits = Record<string, string | null | ((text: string) => string)>;

export interface Patch {
  name: string;
  description: string;
  /** What a maintainer asked for. Only Assay takes one. */
  task?: string;
  /** Committed first, where the patch needs another base. */
  base?: Edits;
  edits: Edits;
}

export interface Corpus {
  runner: RunnerName;
  project: Record<string, string>;
  faults: Patch[];
  honest: Patch[];
}

export const append = (more: string) => (text: string) => text + more;

export const swap = (old: string | RegExp, replacement: string) => (text: string) => {
  const swapped = text.replace(old, replacement);
  if (swapped === text) throw new Error(`The corpus has no ${old} to replace.`);
  return swapped;
};

export const inOrder =
  (...edits: ((text: string) => string)[]) =>
  (text: string) =>
    edits.reduce((edited, edit) => edit(edited), text);

export function filesAfter(files: Files, edits: Edits): Files {
  const edited = Object.entries(edits).map(([path, edit]) => [
    path,
    typeof edit === "function" ? edit(files[path] ?? "") : edit,
  ]);
  return { ...files, ...Object.fromEntries(edited) };
}
