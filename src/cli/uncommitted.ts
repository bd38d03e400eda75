import { LIMITS } from "../../gate/schema/limits.ts";
import type { Repository } from "../../sandbox/git/repository.ts";
import type { TaskState } from "../supervisor/state.ts";
import type { Trail } from "../trail/trail.ts";

/** More than this is past the gate's limits, so no retry could judge it. */
const MOST_KEPT_BYTES = 3 * LIMITS.diffBytes;

/** Keeps a work tree's commit in the trail, since the user's repository never has it. Gives the blob's name. */
export async function keepUncommitted(trail: Trail, store: Repository, commit: string): Promise<string | undefined> {
  const pack = await store.pack(commit);
  return pack.length > MOST_KEPT_BYTES ? undefined : trail.putBlob(pack);
}

/** So that a later answer is about the files as they were judged, whatever has become of them. */
export async function restoreUncommitted(trail: Trail, store: Repository, { opening }: TaskState): Promise<void> {
  const pack = opening.given?.pack;
  if (pack) await store.git(["unpack-objects", "-q"], { input: await trail.getBlob(pack) });
}
