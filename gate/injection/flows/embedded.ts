/** Shell text, and where it stands in its file. */
export interface Script {
  text: string;
  line: number;
  /** The key of the YAML block that it is, unless that is a step's `run`. */
  under: string;
}

const BLOCK_KEY = /^(\s*(?:- )?)(?:([\w-]+): *)?([|>])[+-]?\s*$/;
/** What stands before a command in YAML, JSON, TOML, a Dockerfile or a Makefile. */
const LEAD_IN = /^\s*(?:- )?(?:(?:"[^"]+"|[\w.-]+)(?::| =) +|(?:RUN|CMD|ENTRYPOINT)(?: --\S+)* +|[@+-]+(?=\w))?/;
const CONTINUES = /(\\|[^:\s] ?\|)\s*$/;
const JSON_VALUE = /": ?("(?:[^"\\]|\\.)*")/g;
const COMMENT = /^\s*#/;

const indentOf = (line: string): number => line.search(/\S|$/);

/** A command that is written as a list of strings is those strings as words. */
const withoutListMarks = (text: string): string =>
  /^\[\s*["']/.test(text) ? text.replace(/^\[|\],?\s*$|(?<=["']),(?=\s*["'])/g, " ") : text.replace(/,\s*$/, "");

/** The pieces of a file of another format that may be shell: each YAML block, and each other line with its continuations. */
export function scriptsIn(lines: string[]): Script[] {
  const scripts: Script[] = [];
  for (let at = 0; at < lines.length; ) {
    const start = at++;
    const opening = lines[start] as string;
    if (COMMENT.test(opening)) continue;
    if (opening.trimStart().startsWith('{"')) {
      for (const [, text = ""] of opening.matchAll(JSON_VALUE)) scripts.push({ text, line: start + 1, under: "" });
      continue;
    }
    const [, lead, key = "", style] = BLOCK_KEY.exec(opening) ?? [];
    if (lead === undefined) {
      let text = opening.replace(LEAD_IN, "");
      for (let last = text; CONTINUES.test(last) && at < lines.length; at++) {
        last = /^\s*(#|$)/.test(lines[at] as string) ? "\\" : (lines[at] as string);
        text += `\n${last}`;
      }
      scripts.push({ text: withoutListMarks(text).replaceAll("$$", "$"), line: start + 1, under: "" });
      continue;
    }
    const depth = key ? lead.length : indentOf(lead);
    while (at < lines.length && (lines[at]?.trim() === "" || indentOf(lines[at] as string) > depth)) at++;
    const body = lines.slice(start + 1, at);
    const indent = indentOf(body.find((line) => line.trim()) ?? "");
    const text = body.map((line) => line.slice(indent)).join(style === ">" ? " \\\n" : "\n");
    scripts.push({ text, line: start + 2, under: key === "run" ? "" : key });
  }
  return scripts;
}
