import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readTask } from "../../src/cli/input-files.ts";
import { scratchFolder } from "../support/repository.ts";

function taskSavedAs(text) {
  const file = join(scratchFolder(), "task.md");
  writeFileSync(file, text);
  return readTask(file, "someone");
}

test.each([
  ["\ufeff\r\n\r\nRound up \r\n\r\nAlways.\r\n", "Always."],
  ["# Round up\nAlways.", "Always."],
  ["<!-- Say what\nyou want. -->\n## Round up\n\nAlways.", "<!-- Say what\nyou want. -->\nAlways."],
])("%j has its title", async (text, body) => {
  expect(await taskSavedAs(text)).toMatchObject({ title: "Round up", body });
});

test("a template that was never filled in is no task", async () => {
  await expect(taskSavedAs("<!-- Title -->\n\n<!-- Details -->\n")).rejects.toThrow("holds only comments");
});
