import ignore from "ignore";
import { derived } from "./derived.ts";
import { textAt } from "./patch/files.ts";
import type { Submission } from "./schema/submission.ts";

/** In the order in which GitHub looks. */
export const CODEOWNERS_PATHS = [".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS"];

const entriesOf = derived((submission: Submission) => {
  const text = CODEOWNERS_PATHS.map((path) => textAt(submission, "base", path)).find(
    (found) => typeof found === "string",
  );
  return (text ?? "").split("\n").flatMap((line) => {
    const [pattern, ...owners] = line
      .replace(/(^|\s)#.*/s, "")
      .trim()
      .split(/(?<!\\)\s+/);
    return pattern ? [{ owners, covers: matcher(pattern) }] : [];
  });
});

/** Patterns are those of .gitignore, except that `docs/*` stops at that folder's own files. */
function matcher(pattern: string): (path: string) => boolean {
  const ignored = ignore({ ignorecase: false, allowRelativePaths: true }).add(pattern);
  if (/[^*]\/\*$/.test(pattern)) ignored.add(`!${pattern}/`);
  return (path) => ignored.ignores(path);
}

/** Who owns these paths at base. For each path, the last matching line wins. */
export function ownersOf(submission: Submission, paths: string[]): string[] {
  const entries = entriesOf(submission);
  return [...new Set(paths.flatMap((path) => entries.findLast((entry) => entry.covers(path))?.owners ?? []))];
}
