import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { call, startModelServer } from "../../demo/model-server.ts";
import { SAMPLE_FILES } from "../../demo/sample.ts";
import { LOST_CENT } from "../../demo/stories.ts";
import { POLICY_PATH } from "../../gate/schema/policy.ts";
import { createRepository } from "../tools/repository.ts";
import { Passed, timeCommand } from "./command.ts";
import { FIX, type Files, sourceFiles } from "./generated.ts";
import type { Ladder, Sample } from "./ladder.ts";

const NO_BUDGET = { [POLICY_PATH]: "budget: { steps: 10000, tokens: 1000000000 }\n" };

/** The drafter reads each of `files` in a step of its own, and then makes the demo's fix. The model answers at once. */
async function timeRun(files: Files, folder: string): Promise<Sample[]> {
  const [repo, task] = [join(folder, "repo"), join(folder, "task.md")];
  await createRepository(repo, { ...SAMPLE_FILES, ...NO_BUDGET, ...files });
  writeFileSync(task, `${LOST_CENT.issue.title}\n\n${LOST_CENT.issue.body}\n`);
  const model = await startModelServer({
    drafter: [
      ...Object.keys(files).map((path) => call("shell", { command: `cat ${path}` })),
      ...FIX.edits.map((edit) => call("edit", edit)),
      call("submit", FIX.submit),
    ],
  });
  const args = ["run", "--repo", repo, "--task", task, "--data", join(folder, "data")];
  return [await timeCommand(args, Passed, model.env).finally(model.close)];
}

export const run: Ladder[] = [
  {
    interfaces: ["`run`"],
    input: "5 steps that read 2 KB each",
    sample: (times, folder) => timeRun(sourceFiles(5 * times, 25), folder),
  },
];
