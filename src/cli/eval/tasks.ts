import { InputError } from "../../../gate/schema/errors.ts";
import { modelsFromEnvironment } from "../../../worker/models.ts";
import { readInstances } from "../../eval/models/instances.ts";
import { tally } from "../../eval/models/tally.ts";
import { tasksText } from "../../eval/models/text.ts";
import { workingSandbox } from "../../eval/working-sandbox.ts";
import { NO_MODEL } from "../../supervisor/draft-step.ts";
import { type CommonOptions, dataDirectoryOf } from "../options.ts";
import type { Result } from "../result.ts";
import { attemptEach, exitCodeOf } from "./attempts.ts";

/** Measures the configured model on tasks in SWE-bench's format. */
export async function evalTasks(options: CommonOptions & { tasks: string }, env = process.env): Promise<Result> {
  const instances = await readInstances(options.tasks, env.ASSAY_EVAL_REPOS);
  const models = await modelsFromEnvironment(env);
  if (!models) throw new InputError(NO_MODEL);
  const trials = instances.map((instance) => ({ instance, models }));
  const attempts = await attemptEach(await workingSandbox(dataDirectoryOf(options)), models.drafter.id, trials);
  const total = tally(attempts);
  return {
    json: { model: models.drafter.id, ...total, resolveRate: total.resolved / total.tasks, attempts },
    text: () => tasksText(total, attempts),
    exitCode: exitCodeOf([total]),
  };
}
