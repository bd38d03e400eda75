import type { EarlierChange, Revision } from "../../gate/schema/patch.ts";
import { records } from "./command.ts";
import type { GitObject } from "./objects.ts";
import { parseRaw } from "./raw-diff.ts";
import type { Repository } from "./repository.ts";

export interface Commit extends Revision {
  parents: string[];
  message: string;
}

/** How far back a revert counts as one of recent work. */
export const RECENT_COMMITS = 30;

/** The commits that `git log` selects with these arguments. */
export async function readCommits(repository: Repository, selection: string[]): Promise<Commit[]> {
  const output = await repository.git(["log", "-z", "--format=%H %T %P%n%B", ...selection, "--"]);
  return records(output).map((record) => {
    const lineEnd = record.indexOf("\n");
    const [commit = "", tree = "", ...parents] = record.slice(0, lineEnd).trim().split(" ");
    return { commit, tree, parents, message: record.slice(lineEnd + 1).trim() };
  });
}

/** A commit object starts with "tree ID". */
export const revisionIn = ({ id, bytes }: GitObject): Revision => ({
  commit: id,
  tree: bytes.toString("latin1", 5, 5 + id.length),
});

/** What the latest commits up to `base` did to these paths, newest first. A merge counts as one change. */
export async function recentChanges(
  repository: Repository,
  base: string,
  paths: Set<string>,
): Promise<EarlierChange[]> {
  const format = ["-z", "--format=%H %s", "--raw", "--no-abbrev", "--no-renames", "--diff-merges=first-parent"];
  const fields = records(await repository.git(["log", `-${RECENT_COMMITS}`, "--first-parent", ...format, base, "--"]));
  const earlier: EarlierChange[] = [];
  let about = { commit: "", subject: "", distance: -1 };
  // A commit's heading is followed by two fields for each file: its modes and blobs, then its path.
  for (let at = 0; at < fields.length; at++) {
    const field = fields[at]?.trimStart() ?? "";
    if (!field.startsWith(":")) {
      const [commit = "", ...words] = field.split(" ");
      about = { commit, subject: words.join(" "), distance: about.distance + 1 };
      continue;
    }
    const path = fields[++at] ?? "";
    for (const { base: before, head: after } of paths.has(path) ? parseRaw([field, path]) : [])
      earlier.push({ ...about, path, blobBefore: before?.blob ?? null, blobAfter: after?.blob ?? null });
  }
  return earlier;
}
