import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { InputError, messageOf } from "../../gate/schema/errors.ts";
import { LIMITS } from "../../gate/schema/limits.ts";
import type { Task } from "../../gate/schema/task.ts";
import { PARSERS } from "../../gate/syntax/documents.ts";
import { decodeText, withoutColours, withSingleSpaces } from "../../gate/text.ts";

/** Enough to see that a file is past the limit, without reading all of it. A CRLF in UTF-16 takes four bytes. */
const MOST_READ = 5 * LIMITS.textBytes;
const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n((?:.*\n)*?)\1[ \t]*(?:\n|$)/;
/** The comments and rules that a template leaves. */
const ABOVE_THE_TITLE = /^\s*(?:(?:<!--[\s\S]*?-->|-{3,}[ \t]*\n)\s*)*/;
const HEADING = /^#{1,6}\s/;

export async function readText(file: string, what: string, mostBytes = MOST_READ): Promise<string> {
  const bytes = await buffer(createReadStream(file, { end: mostBytes })).catch((error: unknown) => {
    throw new InputError(
      `cannot read the ${what} file ${file}: ${messageOf(error).replace(/^\w+: |, \w+( '.*')?$/g, "")}`,
    );
  });
  const text = decodeText(bytes, `the ${what} file ${file}`, bytes.length > mostBytes);
  return withoutColours(text.replace(/\r\n?/g, "\n"));
}

/** Whoever runs the CLI can write to their own repository, so their task can waive. */
export async function readTask(file: string, author: string): Promise<Task> {
  const text = (await readText(file, "task")).trim();
  const { length: matterEnd, title } = await frontMatterOf(text);
  const start = matterEnd + (ABOVE_THE_TITLE.exec(text.slice(matterEnd))?.[0].length ?? 0);
  const [line = ""] = text.slice(start).split("\n", 1);
  const rest = { comments: [], author, standing: "writer" as const };
  if (title && !HEADING.test(line)) return { title, body: text, ...rest };
  if (line === "") {
    const fault = start === 0 ? "is empty" : `holds only ${matterEnd > 0 ? "front matter" : "comments"}`;
    throw new InputError(`the task file ${file} ${fault}`);
  }
  // What stands above the title stays in the body, where the scanner reads it.
  const body = `${text.slice(0, start)}${text.slice(start + line.length).trim()}`.trim();
  return { title: line.replace(HEADING, "").trim(), body, ...rest };
}

/** Text between two rules is no front matter unless it is a mapping. */
async function frontMatterOf(text: string): Promise<{ length: number; title?: string }> {
  const [whole, fence, inner = ""] = FRONT_MATTER.exec(text) ?? [];
  if (!whole) return { length: 0 };
  const parse = fence === "---" ? PARSERS.yaml : PARSERS.toml;
  const fields: unknown = await Promise.try(() => parse(inner)).catch(() => ({}));
  if (typeof fields !== "object" || Array.isArray(fields)) return { length: 0 };
  const title = Object.entries(fields ?? {}).find(([name]) => name.toLowerCase() === "title")?.[1];
  return { length: whole.length, title: typeof title === "string" ? withSingleSpaces(title) : undefined };
}
