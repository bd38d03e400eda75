import { outcomeOf } from "../../report/outcome.ts";
import { readLocalPatch } from "../local-patch.ts";
import { advanceLocally, newTaskId, taskResult } from "../local-task.ts";
import type { PatchOptions } from "../options.ts";
import type { Result } from "../result.ts";
import { withRepository } from "../with-repository.ts";
import { writeSarif } from "../write-sarif.ts";

export const check = (options: PatchOptions): Promise<Result> =>
  withRepository(options.repo, async (local, repository) => {
    const { baseTip, proposal } = await readLocalPatch(local, repository, options);
    const { head, branch, description, claims, author, task } = proposal;
    const state = await advanceLocally(local, repository, options, async ({ supervisor }) => {
      const id = newTaskId();
      await supervisor.open(id, {
        repository: repository.name,
        place: { kind: "local", path: local.path, baseBranch: proposal.target?.name },
        by: author.name,
        author,
        base: baseTip,
        task,
        given: { head: head.commit, branch, description, claims, testsNeedConsent: false },
      });
      return id;
    });
    await writeSarif(options.sarif, outcomeOf(state).findings);
    return taskResult(state);
  });
