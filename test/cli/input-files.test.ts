import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readTask } from "../../src/local/input-files.ts";
import { scratchFolder } from "../support/repository.ts";

function taskSavedAs(text) {
  const file = join(scratchFolder(), "task.md");
  writeFileSync(file, text);
  return readTask(file, "someone");
}

test.each([
  ["\ufeff\r\n\r\nRound up \r\n\r\nAlways.\r\n", "Always."],
  ["# Round up\nAlways.", "Always."],
  ["\u001b[1;32mRound up\u001b[0m\n\u001b[8mAlways.", "\u001b[8mAlways."],
  ["<!-- Say what\nyou want. -->\n## Round up\n\nAlways.", "<!-- Say what\nyou want. -->\nAlways."],
])("%j has its title", async (text, body) => {
  expect(await taskSavedAs(text)).toMatchObject({ title: "Round up", body });
});

test("a template that was never filled in is no task", async () => {
  await expect(taskSavedAs("<!-- Title -->\n\n<!-- Details -->\n")).rejects.toThrow("holds only comments");
});

test.each([
  "---\nlabels: [bug]\ntitle: ''\n---\n\nRound up\n\nAlways.",
  "---\r\ntitle: Round up\r\n---\r\nAlways.",
  "---\nname: Bug\ntitle: '[BUG]'\n---\n<!-- Say what. -->\n# Round up\nAlways.",
  "---\nabout: not: yaml\n---\nRound up\nAlways.",
  '+++\ntitle = "Round up"\n+++\nAlways.',
  "---\nRound up\n---\nAlways.",
])("%j has its title, and loses nothing", async (text) => {
  expect(await taskSavedAs(text)).toMatchObject({ title: "Round up", body: expect.stringMatching(/Always\.$/) });
});

const utf16 = (text) => Buffer.from(text, "utf16le");

test("UTF-16 with a mark is read, in either byte order", async () => {
  for (const bytes of [utf16("\ufeffRound up\r\n\r\nAlways é."), utf16("\ufeffRound up\n\nAlways é.").swap16()])
    expect(await taskSavedAs(bytes)).toMatchObject({ title: "Round up", body: "Always é." });
});

test.each([
  ["UTF-16 with no mark", utf16("Round up")],
  ["big-endian UTF-16 with no mark", utf16("Round up").swap16()],
  ["half a character", utf16("\ufeffRound up").subarray(0, -1)],
  ["UTF-32", Buffer.from([255, 254, 0, 0, 65, 0, 0, 0])],
  ["Latin-1", Buffer.from("Café au lait", "latin1")],
])("%s is refused", async (_name, bytes) => {
  await expect(taskSavedAs(bytes)).rejects.toThrow("save it as UTF-8");
});
