import { randomBytes } from "node:crypto";
import type { TaskState } from "./state.ts";

const BRANCH_PREFIX = "assay/";

/** For a task that no issue or pull request names. */
export const newTaskId = (): string => randomBytes(5).toString("hex");

export const branchFor = (state: TaskState): string => `${BRANCH_PREFIX}${state.id}`;

/** Empty for a branch that is not named as ours are. */
export const taskOfBranch = (branch: string): string =>
  branch.startsWith(BRANCH_PREFIX) ? branch.slice(BRANCH_PREFIX.length) : "";
