import { secretsIn } from "../../gate/facts/secrets/in-file.ts";
import { LIMITS } from "../../gate/schema/limits.ts";
import type { Change } from "../../gate/schema/patch.ts";
import type { Submission } from "../../gate/schema/submission.ts";
import { nullIfTooMuch, toVersion } from "../../sandbox/git/changes.ts";
import type { Commit } from "../../sandbox/git/history.ts";
import { EMPTY_TREE } from "../../sandbox/git/listings.ts";
import { GITLINK_MODE, type RawChange, type TreeEntry } from "../../sandbox/git/raw-diff.ts";
import type { Repository } from "../../sandbox/git/repository.ts";

/** Both sides of one commit's files are held in memory at once. */
const MOST_BYTES_A_COMMIT = 3 * LIMITS.diffBytes;
const MOST_BYTES = 20 * LIMITS.diffBytes;

/** A branch's commits, each with the files in which it changes what secrets there are. Merging publishes them all. */
export async function withInterimChanges(repository: Repository, commits: Commit[]): Promise<Submission["commits"]> {
  const read: Submission["commits"] = [];
  let bytesLeft = MOST_BYTES;
  for (const { commit, message, ...rest } of commits) {
    // A lone commit is the patch itself.
    const raw = commits.length > 1 ? await ownChanges(repository, rest) : [];
    const ids = raw.flatMap(({ base, head }) => [base, head]).flatMap((entry) => (isBlob(entry) ? entry.blob : []));
    const blobs = await repository.readBlobs(ids, Math.min(bytesLeft, MOST_BYTES_A_COMMIT)).catch(nullIfTooMuch);
    if (!blobs) {
      read.push({ commit, message, unread: true });
      continue;
    }
    for (const bytes of blobs.values()) bytesLeft -= bytes.length;
    const changes = raw.map((change) => toChange(change, blobs)).filter(changesSecrets);
    read.push({ commit, message, ...(changes.length > 0 && { changes }) });
  }
  return read;
}

const isBlob = (entry: TreeEntry | null): entry is TreeEntry => !!entry && entry.mode !== GITLINK_MODE;
const pathOf = ({ base, head }: RawChange): string => (head ?? base)?.path ?? "";

/** A merge's own files are those that no parent had. It is compared with each, since any may have held a secret. */
async function ownChanges(repository: Repository, { tree, parents }: Pick<Commit, "tree" | "parents">) {
  const trees = parents.length > 0 ? await Promise.all(parents.map((id) => repository.treeOf(id))) : [EMPTY_TREE];
  const diffs = await repository.diffs.paths(trees.map((parent) => [parent, tree]));
  const byPath = Map.groupBy(diffs.flat(), pathOf);
  return [...byPath.values()].flatMap((changes) => {
    const isOwn = changes.length === diffs.length || !changes[0]?.head;
    return isOwn ? changes.flatMap((change) => (diffs.length > 1 ? apart(change) : change)) : [];
  });
}

/** Each side by itself, so that a parent that agrees with the merge is kept beside one that does not. */
const apart = ({ base, head }: RawChange): RawChange[] => [
  { base, head: null },
  { base: null, head },
];

function toChange(raw: RawChange, blobs: Map<string, Buffer>): Change {
  const [base = null, head = null] = [raw.base, raw.head].map((side) => side && toVersion(side, blobs.get(side.blob)));
  return { path: pathOf(raw), base, head, hunks: [] };
}

function changesSecrets({ base, head }: Change): boolean {
  const valuesIn = (file: Change["head"]) => new Set(file ? secretsIn(file).map(({ value }) => value) : []);
  return valuesIn(base).symmetricDifference(valuesIn(head)).size > 0;
}
