import { posix } from "node:path";
import { derived } from "../derived.ts";
import { LANGUAGES, languageFor, treeOf } from "../languages/index.ts";
import type { Imports, Reference } from "../languages/parts/imports.ts";
import type { FileVersion } from "../schema/patch.ts";

const LONGEST_PATH = 300;

/** What a language knows of this file, where it is the manifest that names a package. */
export const manifestAt = (path: string): Imports["manifest"] =>
  LANGUAGES.map(({ imports }) => imports?.manifest).find((manifest) => manifest?.name === posix.basename(path));

/** The modules that a file imports, and its strings that may lead to a file. */
export const referencesOf = derived((file: FileVersion): Reference[] => {
  const entries = manifestAt(file.path)?.entriesIn?.(file.text ?? "");
  if (entries) return entries.map((text) => ({ kind: "import", text, line: 1 }));
  const root = treeOf(file);
  const references = (root && languageFor(file.path)?.imports?.referencesIn(root)) ?? [];
  return references.filter(({ text }) => text.length <= LONGEST_PATH && !text.includes("://"));
});
