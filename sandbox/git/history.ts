import QuickLRU from "quick-lru";
import type { EarlierChange, Revision } from "../../gate/schema/patch.ts";
import { records } from "./command.ts";
import type { Diffs } from "./diffs.ts";
import type { GitObject, Objects } from "./objects.ts";
import type { RawChange } from "./raw-diff.ts";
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

/** A commit object starts with "tree ID". */
export const revisionIn = ({ id, bytes }: GitObject): Revision => ({
  commit: id,
  tree: bytes.toString("latin1", 5, 5 + id.length),
});

const subjectIn = ({ bytes }: GitObject): string =>
  (/\n\n\s*(.*(?:\r?\n.*\S.*)*)/.exec(bytes.toString("utf8", 0, 20_000))?.[1] ?? "").replace(/\r?\n/g, " ").trim();

/** What the latest commits of a branch changed. A merge counts as one change. */
export class RecentWork {
  readonly #objects: Objects;
  readonly #diffs: Diffs;
  /** Neighbouring bases share nearly all of their past. */
  readonly #changes = new QuickLRU<string, RawChange[]>({ maxSize: 4 * RECENT_COMMITS });

  constructor(objects: Objects, diffs: Diffs) {
    this.#objects = objects;
    this.#diffs = diffs;
  }

  /** Newest first, and only what touched these paths. */
  async before(base: string, paths: Set<string>): Promise<EarlierChange[]> {
    const names = Array.from({ length: RECENT_COMMITS + 1 }, (_, distance) => `${base}~${distance}`);
    const line = (await this.#objects.find(names)).filter((commit) => commit !== null);
    const steps = line.slice(1).map((parent, distance) => {
      const commit = line[distance] as GitObject;
      return { commit, parent, changes: this.#changes.get(commit.id) };
    });
    const unread = steps.filter(({ changes }) => !changes);
    const diffs = await this.#diffs.paths(
      unread.map(({ commit, parent }) => [revisionIn(parent).tree, revisionIn(commit).tree]),
    );
    for (const [index, step] of unread.entries()) {
      step.changes = diffs[index] ?? [];
      this.#changes.set(step.commit.id, step.changes);
    }
    return steps.flatMap(({ commit, changes = [] }, distance) =>
      changes.flatMap(({ base: before, head: after }) => {
        const path = (after ?? before)?.path ?? "";
        if (!paths.has(path)) return [];
        const blobs = { blobBefore: before?.blob ?? null, blobAfter: after?.blob ?? null };
        return { commit: commit.id, subject: subjectIn(commit), distance, path, ...blobs };
      }),
    );
  }
}
