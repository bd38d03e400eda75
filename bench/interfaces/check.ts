import { join } from "node:path";
import { SAMPLE_FILES } from "../../demo/sample.ts";
import { commit, createRepository } from "../tools/repository.ts";
import { Passed, timeCommand } from "./command.ts";
import { FIX, FIXED_FILES, type Files, repeat, sourceFiles } from "./generated.ts";
import { type Ladder, typical } from "./ladder.ts";
import { copyTask } from "./seed-trail.ts";

const TEST_FILES = 4;

function suiteOf(tests: number): Files {
  const imports = SAMPLE_FILES["test/tip.test.js"]?.split("\n\n")[0];
  const testOf = (n: number) => `test("tips on ${n}", () => assert.equal(tip(${n * 10}, 10), ${n}));\n`;
  const each = tests / TEST_FILES;
  const fileOf = (file: number) => `${imports}\n\n${repeat(each, (n) => testOf(file * each + n)).join("")}`;
  return Object.fromEntries(repeat(TEST_FILES, (file) => [`test/tips-${file}.test.js`, fileOf(file)]));
}

/** Commits the demo's fix on its sample project and `files`. Gives what checks it. */
async function checkerOf(files: Files, folder: string) {
  const repo = join(folder, "repo");
  await createRepository(repo, { ...SAMPLE_FILES, ...files });
  await commit(repo, FIXED_FILES, FIX.submit.title);
  return () => timeCommand(["check", "--repo", repo, "--base", "HEAD~", "--data", join(folder, "data")], Passed);
}

const coldAndWarm = (input: string, filesOf: (times: number) => Files): Ladder => ({
  interfaces: ["`check`, cold", "`check`, warm"],
  input,
  async sample(times, folder) {
    const check = await checkerOf(filesOf(times), folder);
    return [await check(), await typical(check)];
  },
});

export const check: Ladder[] = [
  coldAndWarm("A suite of 200 tests", (times) => suiteOf(200 * times)),
  coldAndWarm("A repository of 200 files", (times) => sourceFiles(200 * times, 4)),
  {
    interfaces: ["`check`, indexing the trail", "`check`, warm"],
    input: "100 tasks in the trail",
    async sample(times, folder) {
      const check = await checkerOf({}, folder);
      await copyTask(join(folder, "data"), (await check()).answer.task, 100 * times - 1);
      return [await check(), await typical(check)];
    },
  },
];
