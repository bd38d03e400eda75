import { InputError } from "../../../gate/schema/errors.ts";
import { supplyPatch } from "../../../sandbox/git/partial-clone.ts";
import { readTask } from "../../local/input-files.ts";
import { policyAt } from "../../local/policy.ts";
import { withRepository } from "../../local/with-repository.ts";
import { NO_MODEL } from "../../supervisor/draft-step.ts";
import { newTaskId } from "../../supervisor/names.ts";
import { LOCAL_USER } from "../local-patch.ts";
import { advanceLocally, taskResult } from "../local-task.ts";
import type { PatchOptions } from "../options.ts";
import type { Result } from "../result.ts";

export const run = (options: PatchOptions & { task: string }): Promise<Result> =>
  withRepository(options.repo, async (local, repository) => {
    const task = await readTask(options.task, LOCAL_USER);
    const base = await local.commitOf(options.base ?? (await local.defaultBranch()));
    await supplyPatch(local, repository, base);
    // A broken policy is refused before a task is opened for it.
    await policyAt(repository, base);
    const state = await advanceLocally(
      local,
      repository,
      { ...options, drafts: true },
      async ({ supervisor, models }) => {
        if (!models) throw new InputError(NO_MODEL);
        const id = newTaskId();
        await supervisor.open(id, {
          repository: repository.name,
          place: { kind: "local", path: local.path },
          by: LOCAL_USER,
          author: { kind: "worker", name: LOCAL_USER, outsider: false },
          base,
          task,
          given: null,
        });
        return id;
      },
    );
    return taskResult(state);
  });
