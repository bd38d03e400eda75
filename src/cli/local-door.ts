import type { Permit } from "../../gate/permit.ts";
import type { Policy } from "../../gate/schema/policy.ts";
import type { LocalRepository } from "../../sandbox/git/local.ts";
import type { Repository } from "../../sandbox/git/repository.ts";
import { policyAt } from "../local/policy.ts";
import { commitMessageFor } from "../report/commit-message.ts";
import type { Door } from "../supervisor/door.ts";
import { branchFor } from "../supervisor/names.ts";
import type { TaskState } from "../supervisor/state.ts";
import type { Publication } from "../trail/events.ts";

/** The CLI's door: publishing adds a branch to the user's repository, and touches nothing else in it. */
export function localDoor(local: LocalRepository, store: Repository): Door {
  return {
    repository: async () => store,
    policy: ({ opening }: TaskState): Promise<Policy> => policyAt(store, opening.base, opening.given?.policy),
    async publish(permit: Permit, state: TaskState): Promise<Publication> {
      const decidedAt = state.records.findLast(({ event }) => event.type === "decided")?.at;
      const commit = await store.commitTree(permit.tree, permit.base, commitMessageFor(state), decidedAt);
      const branch = branchFor(state);
      await local.addBranch(branch, commit, await store.pack(commit));
      return { branch, commit, pullRequest: null };
    },
    // The command prints the result itself.
    report: async () => {},
  };
}
