import type { EarlierChange, Revision } from "../../gate/schema/patch.ts";
import { records } from "./command.ts";
import { readRawChange } from "./raw-diff.ts";
import type { Repository } from "./repository.ts";

export interface Commit extends Revision {
  parents: string[];
  message: string;
}

/** How far back a revert counts as one of recent work. */
const RECENT_COMMITS = 30;

/** The commits that `git log` selects with these arguments. */
export async function readCommits(repository: Repository, selection: string[]): Promise<Commit[]> {
  const output = await repository.git(["log", "-z", "--format=%H %T %P%n%B", ...selection, "--"]);
  return records(output).map((record) => {
    const lineEnd = record.indexOf("\n");
    const [commit = "", tree = "", ...parents] = record.slice(0, lineEnd).trim().split(" ");
    return { commit, tree, parents, message: record.slice(lineEnd + 1).trim() };
  });
}

/** What the base's latest commits changed, newest first. A merge counts as one change. */
export async function readEarlierChanges(repository: Repository, base: string): Promise<EarlierChange[]> {
  const raw = ["--first-parent", "-m", "--raw", "--no-renames", "--no-abbrev"];
  const fields = records(
    await repository.git(["log", "-z", "--format=%H %s", ...raw, `-${RECENT_COMMITS}`, base, "--"]),
  );
  const earlier: EarlierChange[] = [];
  let origin = { commit: "", subject: "", distance: -1 };
  for (let at = 0; at < fields.length; ) {
    const field = fields[at] ?? "";
    if (/^\n?:/.test(field)) {
      const { change, next } = readRawChange(fields, at);
      const path = (change.head ?? change.base)?.path ?? "";
      earlier.push({ ...origin, path, blobBefore: change.base?.blob ?? null, blobAfter: change.head?.blob ?? null });
      at = next;
    } else {
      const space = field.indexOf(" ");
      origin = { commit: field.slice(0, space), subject: field.slice(space + 1), distance: origin.distance + 1 };
      at += 1;
    }
  }
  return earlier;
}
