import { derived } from "../derived.ts";
import type { FileVersion } from "../schema/patch.ts";
import type { SyntaxNode } from "../syntax/nodes.ts";
import type { Language } from "./language.ts";
import * as languages from "./languages.ts";

export const LANGUAGES: Language[] = Object.values(languages);

export const languageFor = (path: string): Language | undefined =>
  LANGUAGES.find(({ grammar }) => grammar.parserFor(path));

/** The file's syntax tree, or null for another language. Some valid code has error nodes, which mean nothing. */
export const treeOf = derived(({ path, kind, text }: FileVersion): SyntaxNode | null =>
  text === null || kind === "symlink" ? null : (languageFor(path)?.grammar.parse(text, path) ?? null),
);
