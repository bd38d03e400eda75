import type { Revision } from "../../gate/schema/patch.ts";
import type { Repository } from "../../sandbox/git/repository.ts";
import type { EventOf } from "../trail/events.ts";
import type { Trail } from "../trail/trail.ts";
import type { TaskState } from "./state.ts";

/** Puts the newest draft's objects into the repository. Until it is published, a draft lives only in the trail. */
export async function restoreDraft(
  trail: Trail,
  repository: Repository,
  state: TaskState,
): Promise<{ draft: EventOf<"drafted">; base: Revision }> {
  const draft = state.drafts.at(-1);
  if (!draft) throw new Error("the task has no draft");
  const base = await repository.resolve(state.opening.base);
  const tree = await repository.applyPatch(base.tree, await trail.getBlob(draft.patch));
  if (tree !== draft.tree) throw new Error(`the stored patch gives the tree ${tree}, and the draft was ${draft.tree}`);
  return { draft, base };
}
