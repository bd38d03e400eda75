import type { Stage } from "../../../gate/schema/finding.ts";
import { gatherCases } from "../../eval/gather.ts";
import { DEFAULT_SEED, manifestFor } from "../../eval/manifest.ts";
import { isSound, scoreOf } from "../../eval/score.ts";
import { scoreText } from "../../eval/score-text.ts";
import { type CommonOptions, dataDirectoryOf } from "../options.ts";
import { printProgress } from "../print.ts";
import type { Result } from "../result.ts";

export interface EvalOptions extends CommonOptions {
  without?: Stage;
  seed?: number;
  quick?: boolean;
  tasks?: string;
  models?: boolean;
}

export async function evaluate(options: EvalOptions): Promise<Result> {
  const { tasks, models, seed = DEFAULT_SEED, quick, without = null } = options;
  if (models) return (await import("../eval/axis.ts")).evalModels(options);
  if (tasks !== undefined) return (await import("../eval/tasks.ts")).evalTasks({ ...options, tasks });
  const gathering = { dataDirectory: dataDirectoryOf(options), onProgress: printProgress };
  const score = scoreOf(await gatherCases(manifestFor(seed, quick), gathering), without);
  return { json: { seed, ...score }, text: () => scoreText(score), exitCode: isSound(score) ? 0 : 1 };
}
