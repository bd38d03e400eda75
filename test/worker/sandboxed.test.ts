import { expect, onTestFinished, test } from "vitest";
import { call } from "../../demo/model-server.ts";
import { Policy } from "../../gate/schema/policy.ts";
import { Repository } from "../../sandbox/git/repository.ts";
import { Sandbox } from "../../sandbox/sandbox.ts";
import { sampleRepository, scratchFolder } from "../support/repository.ts";
import { runDraft } from "./support.ts";

test("a draft in the real sandbox reproduces, fixes and submits exact bytes", async () => {
  const { path, git } = sampleRepository({
    "package.json": JSON.stringify({ type: "module", scripts: { test: "node --test" } }),
    "sum.js": "\uFEFF// Adds.\r\nexport const sum = (a, b) => a - b;\r\n",
  });
  const repository = await Repository.overLocal(path, "example/sample");
  onTestFinished(() => repository.close());
  const base = await repository.resolve(git("rev-parse", "main"));
  const sandbox = new Sandbox({ cacheDirectory: scratchFolder(), isolate: true });
  const workbench = await sandbox.openWorkbench({ repository, base, startTree: base.tree, policy: Policy.parse({}) });
  onTestFinished(() => workbench.close());

  const check = 'import assert from "node:assert";\nimport { sum } from "./sum.js";\nassert.equal(sum(1, 2), 3);\n';
  const script = [
    call("edit", { path: "sum.test.js", old: "", new: check }),
    call("shell", { command: workbench.testCommand }),
    call("edit", { path: "../outside.js", old: "", new: "" }),
    call("edit", { path: "sum.js", old: "a - b;\n", new: "a + b;\n" }),
    call("shell", { command: workbench.testCommand }),
    call("submit", { title: "Fix sum", summary: "It subtracted.", claims: [] }),
  ];
  const { result, answers } = await runDraft(script, { workbench });

  expect(answers.map((answer) => answer.split("\n")[0])).toEqual([
    "Created sum.test.js.",
    "[exit code 1]",
    expect.stringContaining("outside the repository"),
    "Edited sum.js at line 2.",
    "[exit code 0]",
  ]);
  const files = await repository.listFiles(result.tree);
  expect(files.map((file) => file.path)).toEqual(["package.json", "sum.js", "sum.test.js"]);
  const fixed = await repository.readFile(result.tree, "sum.js");
  expect(fixed).toBe("\uFEFF// Adds.\r\nexport const sum = (a, b) => a + b;\r\n");
});
