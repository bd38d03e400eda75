import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseInstances, readInstances } from "../../../src/eval/models/instances.ts";
import { savedFile } from "../../support/cli.ts";
import { sampleRepository, scratchFolder } from "../../support/repository.ts";

const task = (fields = {}) => ({
  instance_id: "one",
  repo: "acme/sum",
  base_commit: "main",
  problem_statement: "Fix it",
  test_patch: "",
  FAIL_TO_PASS: ["new"],
  PASS_TO_PASS: ["old"],
  ...fields,
});
const json = JSON.stringify;
const second = task({ instance_id: "two" });

test.each([
  ["an array", json([task(), second], null, 2)],
  ["JSON Lines", `${json(task())}\n\n${json(second)}\n`],
  ["lists in strings", json([task({ FAIL_TO_PASS: '["new"]', PASS_TO_PASS: '["old"]', version: "1.0" }), second])],
])("reads %s", (_form, text) => {
  expect(parseInstances(text, "tasks")).toEqual([task(), second]);
});

test.each([
  ["", "holds no task"],
  [`${json(task())}\n{"instance_id`, "see line 2"],
  [json([task(), task()]), "holds one more than once"],
  [json(task({ FAIL_TO_PASS: "[]" })), "must name a test"],
  [json(task({ PASS_TO_PASS: "old" })), "PASS_TO_PASS"],
  [json([task(), { instance_id: "two" }]), "task 2 of tasks"],
])("refuses a bad file (%#)", (text, cause) => {
  expect(() => parseInstances(text, "tasks")).toThrow(cause);
});

test("finds a clone beside the file or among the clones, whatever the line endings", async () => {
  const [folder, clones] = [scratchFolder(), scratchFolder()];
  const beside = sampleRepository({ a: "1" }, join(folder, "acme/sum"));
  const elsewhere = sampleRepository({ a: "2" }, join(clones, "acme__other"));
  const file = join(folder, "tasks.jsonl");
  writeFileSync(file, `\uFEFF${json(task())}\r\n${json({ ...second, repo: "acme/other" })}\r\n`);
  expect(await readInstances(file, clones)).toMatchObject(
    [beside, elsewhere].map(({ path, git }) => ({ repo: path, base_commit: git("rev-parse", "HEAD") })),
  );
});

test("names the task whose clone or commit is missing", async () => {
  await expect(readInstances(savedFile(json(task())))).rejects.toThrow(/^one: no clone is at .*ASSAY_EVAL_REPOS/);
  const file = savedFile(json(task({ repo: sampleRepository({ a: "1" }).path, base_commit: "gone" })));
  await expect(readInstances(file)).rejects.toThrow('one: unknown revision "gone"');
});
