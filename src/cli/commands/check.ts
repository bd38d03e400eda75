import { withRepository } from "../../local/with-repository.ts";
import { outcomeOf } from "../../report/outcome.ts";
import { newTaskId } from "../../supervisor/names.ts";
import { readLocalPatch } from "../local-patch.ts";
import { advanceLocally, taskResult } from "../local-task.ts";
import type { PatchOptions } from "../options.ts";
import type { Result } from "../result.ts";
import { keepUncommitted } from "../uncommitted.ts";
import { withSarif } from "../write-sarif.ts";

export const check = (options: PatchOptions): Promise<Result> =>
  withRepository(options.repo, async (local, repository) => {
    const { compared, proposal, tried } = await readLocalPatch(local, repository, options);
    const { head, branch, description, claims, author, task } = proposal;
    const state = await advanceLocally(
      local,
      repository,
      { ...options, drafts: false },
      async ({ supervisor, trail }) => {
        const id = newTaskId();
        const pack = compared.head.uncommitted > 0 ? await keepUncommitted(trail, repository, head.commit) : undefined;
        await supervisor.open(id, {
          repository: repository.name,
          place: { kind: "local", path: local.path, baseBranch: proposal.target?.name },
          by: author.name,
          author,
          base: compared.base.commit,
          task,
          given: {
            head: head.commit,
            branch,
            description,
            claims,
            testsNeedConsent: false,
            compared,
            pack,
            policy: tried,
          },
        });
        return id;
      },
    );
    return withSarif(taskResult(state), options.sarif, outcomeOf(state));
  });
