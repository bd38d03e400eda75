import { derived } from "../../derived.ts";
import { roleOf } from "../../facts/roles.ts";
import { linesOf } from "../../patch/lines.ts";
import type { FileVersion } from "../../schema/patch.ts";

export interface Token {
  text: string;
  line: number;
}

/** A file as three streams, none of which a formatter or a renamed variable changes. */
export type Streams = Record<"code" | "prose" | "hidden", Token[]>;

/** Keywords and built-ins. Every other bare name could be renamed, so all of those are one token. */
const KEPT_NAMES = new Set(
  `if else elif for while do switch case match break continue return yield throw raise try catch except finally with new
  delete in of is not and or async await class import from export typeof instanceof true false null nil undefined this
  self True False None Some Ok Err assert expect ignore skip fetch eval exec open require process os sys Math JSON Number
  String Object max min abs len int float str range sum sorted round print panic defer go`.split(/\s+/),
);
const DECLARES = new Set(["const", "let", "var", "mut", "function", "def", "fn", "func"]);

// One pattern reads every kind of file, since a patch may come back in another language or as a script. It judges
// nothing: a misread token is misread the same way both times. Closing delimiters are optional, to keep it linear.
const COMMENT = String.raw`(?<!\S)(?:\/\/.*|#(?!\S).*|\/\*[\s*][\s\S]*?(?:\*\/|$))|"""[\s\S]*?(?:"""|$)`;
const STRING = ['"', "'", "`"].map((quote) => String.raw`${quote}(?:\\.|[^${quote}\\\n]){0,2000}${quote}?`).join("|");
const NAME = String.raw`\.?[\p{L}_$][\p{L}\p{N}_$]*`;
const NUMBER_OR_OPERATOR = String.raw`\d[\w.]*|[-+*/%<>=!&|^~?:@#\\]`;
const TOKEN = new RegExp(String.raw`(\n)|(${COMMENT})|(${STRING})|(${NAME})|${NUMBER_OR_OPERATOR}`, "gu");

/** Adds the words of `text` to `words`, and returns the line on which it ends. */
export function readWords(text: string, firstLine: number, words: Token[]): number {
  let line = firstLine;
  for (const [word] of text.toLowerCase().matchAll(/\n|[\p{L}\p{N}]+/gu)) {
    if (word === "\n") line++;
    else words.push({ text: word, line });
  }
  return line;
}

function readCode(text: string, path: string, { code, prose }: Streams): void {
  const keepsNames = roleOf({ path }) !== "source" && !roleOf({ path }).startsWith("test");
  let line = 1;
  for (const [token, newline, comment, string, name] of text.matchAll(TOKEN)) {
    if (newline) line++;
    else if (comment) line = readWords(comment, line, prose);
    else if (string) {
      code.push({ text: string.slice(1, -1), line });
      if (string.includes(" ")) readWords(string, line, prose);
    } else if (!name || keepsNames || name.startsWith(".") || KEPT_NAMES.has(name)) code.push({ text: token, line });
    else if (!DECLARES.has(name)) code.push({ text: "$", line });
  }
}

export const streamsOf = derived((file: FileVersion): Streams => {
  const streams: Streams = { code: [], prose: [], hidden: [] };
  const text = file.text ?? "";
  if (roleOf(file) === "docs") readWords(text, 1, streams.prose);
  else readCode(text, file.path, streams);
  if (/\p{Cf}/u.test(text)) {
    streams.hidden = linesOf(file)
      .map((line, index) => ({ text: line.replace(/\P{Cf}/gu, ""), line: index + 1 }))
      .filter((token) => token.text.length > 1);
  }
  return streams;
});
