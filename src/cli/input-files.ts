import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { InputError, messageOf } from "../../gate/schema/errors.ts";
import { LIMITS } from "../../gate/schema/limits.ts";
import type { Task } from "../../gate/schema/task.ts";

/** Enough to see that a file is past the limit, without reading all of it. */
const MOST_READ = 2 * LIMITS.textBytes;
/** What a template leaves above the title. */
const LEADING_COMMENTS = /^(?:<!--[\s\S]*?-->\s*)+/;

export async function readText(file: string, what: string, mostBytes = MOST_READ): Promise<string> {
  const bytes = await buffer(createReadStream(file, { end: mostBytes })).catch((error: unknown) => {
    throw new InputError(
      `cannot read the ${what} file ${file}: ${messageOf(error).replace(/^\w+: |, \w+( '.*')?$/g, "")}`,
    );
  });
  try {
    return new TextDecoder("utf-8", { fatal: true })
      .decode(bytes, { stream: bytes.length > mostBytes })
      .replace(/\r\n?/g, "\n");
  } catch {
    throw new InputError(`the ${what} file ${file} is not UTF-8 text: save it as UTF-8`);
  }
}

/** Whoever runs the CLI can write to their own repository, so their task can waive. */
export async function readTask(file: string, author: string): Promise<Task> {
  const text = (await readText(file, "task")).trim();
  const start = LEADING_COMMENTS.exec(text)?.[0].length ?? 0;
  const [line = ""] = text.slice(start).split("\n", 1);
  if (line === "") throw new InputError(`the task file ${file} ${start > 0 ? "holds only comments" : "is empty"}`);
  // The comments stay in the body, where the scanner reads them.
  const body = `${text.slice(0, start)}${text.slice(start + line.length).trim()}`.trim();
  return { title: line.replace(/^#{1,6}\s/, "").trim(), body, comments: [], author, standing: "writer" };
}
