import type { LfsObject } from "./lfs.ts";
import type { Submodule } from "./submodules.ts";

/** Where a repository's tags, submodules and LFS objects come from. */
export interface Origin {
  /** Holds its objects, its tags and `lfs/objects`. It is only read. */
  gitDirectory: string;
  /** One that holds the submodule's commit. Throws with the reason where there is none. */
  submodule(submodule: Submodule): Promise<Origin>;
  /** Tries to put these into `lfs/objects`. Throws with the reason where it cannot. */
  fetchLfs(objects: LfsObject[]): Promise<void>;
  /** What would supply each kind when it is missing. */
  remedies: Record<"submodule" | "lfs", string>;
}
