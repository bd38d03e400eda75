import { derived } from "../derived.ts";
import type { Change, Hunk } from "../schema/patch.ts";
import type { Submission } from "../schema/submission.ts";
import { linesOf } from "./lines.ts";

/** A line of one side, in terms that both sides share. */
export interface Place {
  /** At head, so a renamed file has one name. */
  path: string | null;
  /** The line at head, if the patch left it alone. */
  keptAt?: number;
  /** Set if the patch added or removed the line. */
  hunk?: Hunk;
  /** Known in a changed file. */
  text?: string;
}

const changesBy = derived(({ changes }: Submission) => {
  const by = (side: "base" | "head") =>
    new Map(changes.flatMap((change): [string, Change][] => (change[side] ? [[change[side].path, change]] : [])));
  return { base: by("base"), head: by("head") };
});

export function placeOf(submission: Submission, side: "base" | "head", path: string | null, line?: number): Place {
  const change = path === null ? undefined : changesBy(submission)[side].get(path);
  const file = change?.[side];
  if (!change || !file || !line) return { path: change?.path ?? path, keptAt: line };
  const place = { path: change.path, text: linesOf(file)[line - 1]?.trim() };
  // A tool may point just past the last line, which in a new or deleted file is no old line.
  if (!change.base || !change.head) return { ...place, hunk: change.hunks[0] };
  let [basePassed, headPassed] = [0, 0];
  for (const hunk of change.hunks) {
    // The start of an empty run is written in two ways, so count from the side that has lines.
    const kept = hunk.removed > 0 ? hunk.baseStart - 1 - basePassed : hunk.headStart - 1 - headPassed;
    const [before, size] = side === "base" ? [kept + basePassed, hunk.removed] : [kept + headPassed, hunk.added];
    if (line <= before) break;
    if (line <= before + size) return { ...place, hunk };
    basePassed += hunk.removed;
    headPassed += hunk.added;
  }
  return { ...place, keptAt: side === "base" ? line - basePassed + headPassed : line };
}
