import { posix } from "node:path";
import { derived } from "../../../derived.ts";
import { languageFor } from "../../../languages/index.ts";
import { addedLines, type Line, pathsOf, removedLines } from "../../../patch/lines.ts";
import type { Change } from "../../../schema/patch.ts";
import type { Submission } from "../../../schema/submission.ts";
import { unquoted } from "./words.ts";

/** The endings of the tree's files, and their names that have none. */
const knownEndings = derived(({ paths, changes }: Submission) => {
  const files = [...paths, ...changes.map(({ path }) => path)].map((path) => posix.parse(path));
  const endings = files.map(({ ext }) => ext).filter((ext) => /^\.[a-z]/i.test(ext));
  // Makefile and .gitignore have no ending, and people leave it off a name in capitals, such as README.
  const bare = files.filter(({ name, ext }) => (ext ? /^[A-Z]{5,}$/ : /^[A-Z.]/).test(name)).map(({ name }) => name);
  return new Set([...endings, ...bare]);
});

/** Whether a name is spelled like this tree's files. */
export function isFileName(submission: Submission, name: string): boolean {
  const { dir, base, ext } = posix.parse(name);
  // "a.js/b.js" offers alternatives.
  if (!/^[\w./@-]+$/.test(name) || knownEndings(submission).has(posix.extname(dir))) return false;
  return knownEndings(submission).has(ext || base) || languageFor(name) !== undefined;
}

/** The name, if it is in backticks or spelled as only code is: `camelCase`, `snake_case`, a call or a file. */
export function codeName(submission: Submission, text: string): string | undefined {
  const name = unquoted(text).replace(/\(.*\)$/, "");
  const isFile = isFileName(submission, name);
  // A capitalised word that names no file is a product, such as GitHub.
  const isProduct =
    /^[A-Z][A-Za-z]*[a-z](\.\w+)?$/.test(text) && !(isFile && basePathsCalled(submission, name).length > 0);
  const isCode = isFile || /^`|[a-z]{2}[A-Z][a-z]|\w_\w|\(\)/.test(text);
  return isCode && !isProduct && /^[\w$@./:#-]*\w\/?$/.test(name) ? name : undefined;
}

/** What to look for: `--dry-run` is declared as `dry-run`, and `Store.open` as `open`. */
export const searchKey = (name: string): string =>
  name
    .split(/[.:#/]/)
    .findLast(Boolean)
    ?.replace(/^[-@$]+/, "") ?? name;

/** Without case and separators, because `--dry-run` may be spelled `dry_run` or `DryRun`. */
const loosely = (text: string): string => text.toLowerCase().replace(/[-_]/g, "");

export const mentions = (text: string, name: string): boolean => loosely(text).includes(loosely(searchKey(name)));

const joined = (lines: Line[]): string => loosely(lines.map(({ text }) => text).join("\n"));
const looseTexts = derived((change: Change) => ({
  added: `${change.base?.path === change.path ? "" : loosely(change.head?.path ?? "")}\n${joined(addedLines(change))}`,
  removed: `${change.head?.path === change.base?.path ? "" : loosely(change.base?.path ?? "")}\n${joined(removedLines(change))}`,
}));

/** Whether a name is in the lines or paths that these changes add, or remove. */
export const isIn = (side: "added" | "removed", changes: Change[], name: string): boolean =>
  changes.some((change) => looseTexts(change)[side].includes(loosely(searchKey(name))));

/** People name a file by any ending of its path, in any letter case, and a README without its extension. */
export function isCalled(path: string, name: string): boolean {
  const spelled = name.includes(".") ? path : path.replace(/\.\w+$/, "");
  return `/${spelled}`.toLowerCase().endsWith(`/${name.replace(/^\.?\//, "")}`.toLowerCase());
}

export const changesCalled = ({ changes }: Submission, name: string): Change[] =>
  changes.filter((change) => pathsOf(change).some((path) => isCalled(path, name)));

export const basePathsCalled = ({ paths }: Submission, name: string): string[] =>
  paths.filter((path) => isCalled(path, name));

/** The files at head that hold a name; undefined when the tree was not searched. */
export function holdersOf({ lookups: { searches } }: Submission, name: string): string[] | undefined {
  return Object.hasOwn(searches, searchKey(name)) ? searches[searchKey(name)] : undefined;
}
