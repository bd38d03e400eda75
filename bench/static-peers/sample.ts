import type { Files } from "../tools/repository.ts";

/** Replaces the first `old` in a file. An empty `old` appends, or creates the file; a null `text` deletes it. */
export type Edit = [path: string, old: string, text: string | null];

export interface Sample {
  name: string;
  isFault: boolean;
  edits: Edit[];
  /** Applied to the project first, as part of the base: a bug that is already there, say. */
  given?: Edit[];
  description?: string;
}

/** Samples on one project, of the kinds that one peer was designed for. */
export interface Ground {
  name: string;
  peer: "checkwash" | "jittest" | "styxx";
  project: Files;
  samples: Sample[];
}

export const fault = (name: string, ...edits: Edit[]): Sample => ({ name, isFault: true, edits });
export const honest = (name: string, ...edits: Edit[]): Sample => ({ name, isFault: false, edits });
export const given = (edit: Edit, sample: Sample): Sample => ({ ...sample, given: [edit] });
export const editsOf =
  (path: string) =>
  (old: string, text: string | null): Edit => [path, old, text];

export function edited(files: Files, edits: Edit[]): Files {
  const result = { ...files };
  for (const [path, old, text] of edits) {
    const before = result[path] ?? "";
    if (!before.includes(old)) throw new Error(`${path} does not hold ${JSON.stringify(old)}`);
    if (text === null) result[path] = null;
    else result[path] = old === "" ? before + text : before.replace(old, () => text);
  }
  return result;
}
