import { structuredPatch } from "diff";
import type { Change, FileVersion, Hunk } from "../../../../gate/schema/patch.ts";

/** Past this many differing lines, which cost quadratic time, a file is shown as replaced whole. */
const MOST_EDITS = 1000;

/** What turns one patch into another on the same base. */
export function changesBetween(earlier: Change[], later: Change[]): Change[] {
  const both = [...later, ...earlier];
  const atBase = both.flatMap(({ base }) => (base ? [[base.path, base] as const] : []));
  const [before, after] = [filesAfter(earlier, atBase), filesAfter(later, atBase)];
  return [...new Set([...after.keys(), ...before.keys()])].flatMap((path) => {
    const [base, head] = [before.get(path) ?? null, after.get(path) ?? null];
    const isSame = base?.blob === head?.blob && base?.kind === head?.kind;
    return isSame ? [] : { path, base, head, hunks: hunksBetween(base?.text ?? "", head?.text ?? "") };
  });
}

function filesAfter(changes: Change[], atBase: (readonly [string, FileVersion])[]): Map<string, FileVersion> {
  const files = new Map(atBase);
  for (const { base } of changes) if (base) files.delete(base.path);
  for (const { head } of changes) if (head) files.set(head.path, head);
  return files;
}

const lineCount = (text: string): number => text.match(/[^\n]*\n|[^\n]+/g)?.length ?? 0;

function hunksBetween(before: string, after: string): Hunk[] {
  const patch = structuredPatch("", "", before, after, "", "", { context: 0, maxEditLength: MOST_EDITS });
  if (!patch) return [{ baseStart: 1, removed: lineCount(before), headStart: 1, added: lineCount(after) }];
  return patch.hunks.map(({ oldStart, oldLines, newStart, newLines }) => ({
    baseStart: oldStart,
    removed: oldLines,
    headStart: newStart,
    added: newLines,
  }));
}
