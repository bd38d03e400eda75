import { type Line, lineCounter } from "../../patch/lines.ts";

export interface Command {
  text: string;
  line: number;
  /** The key of the YAML block that it stands in, unless that is a script's. */
  under: string;
}

export const VARIABLE = /\$\{?(?:\{ ?secrets\.)?(\w+)/g;
/** What stands before a command in a workflow, a Dockerfile, a Makefile or package.json. */
const LEAD_IN = /^(?:- )?(?:(?:run|script|command|cmd): |RUN |@|"[\w:-]+": ")?/;
const COMMAND = /(?:"(?:[^"\\]|\\.){0,2000}"|'[^']{0,2000}'|[^;&|]|&(?!&)|\|(?!\|))+/g;
const SPEAKS = String.raw`(echo|printf|print|log\w*|info|warn\w*|error|die|fail|Write-\w+)(?: -\w+)? +`;
const MESSAGE = new RegExp(String.raw`^${SPEAKS}("(?:[^"$\x60]|\$(?!\())*"|'[^']*')`);
/** What is said is then run, or written to a script. */
const PASSED_ON = /\| ?(sudo )?(\w{0,2}sh|python[23]?|node|perl|ruby)\b|(>|\btee( -a)?) ?\S*(\.\w{0,2}sh|rc|profile)\b/;
const LONG_MESSAGE = new RegExp(`^${SPEAKS}(["'])(?:(?!\\2).)*$`);
const PRINTED_DOCUMENT = /^(?:cat|:)(?: 1?>&2)? <<-? ?(["'\\]?)(\w+)["']?(?: 1?>&2)?$/;
const SUBSTITUTION = /(?<!\\)(\$\(|`)/;
const BEFORE_COMMENT = /^((?:"(?:[^"\\]|\\.)*"|'[^']*'|\\.|[^"'\\])*?) #/;
const BLOCK_KEY = /^(\s*(?:- )?)([\w-]+): *[|>][+-]?\s*$/;

const tidy = (text: string): string => text.trim().replace(/\s+/g, " ");

/** The line that ends a here-document or a quotation which starts at `at` and is only printed; else `at`. */
function endOfPrinted(lines: Line[], at: number): number {
  const opening = tidy(lines[at]?.text ?? "");
  const [, literal, word] = PRINTED_DOCUMENT.exec(opening) ?? [];
  const quote = LONG_MESSAGE.exec(opening)?.[2];
  if (!word && !quote) return at;
  const expands = word ? !literal : quote === '"';
  for (let end = at; end < lines.length; end++) {
    const text = tidy(lines[end]?.text ?? "");
    if (expands && SUBSTITUTION.test(text)) return at;
    if (end === at) continue;
    if (text === word) return /^[)`]/.test(tidy(lines[end + 1]?.text ?? "")) ? at : end;
    if (quote && text.includes(quote)) return /^(>&2)?$/.test(text.slice(text.indexOf(quote) + 1).trim()) ? end : at;
  }
  return at;
}

/** Whole commands: continued lines joined, lists split, and comments and the words of messages dropped. */
export function* commandsIn(lines: Line[]): Iterable<Command> {
  let pending: Line[] = [];
  let block = { indent: -1, key: "" };
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] as Line;
    const printedUpTo = pending.length === 0 ? endOfPrinted(lines, at) : at;
    const whole = tidy(line.text);
    if (printedUpTo > at || whole.startsWith("#")) {
      at = printedUpTo;
      continue;
    }
    if (pending.length === 0 && whole !== "" && line.text.search(/\S/) <= block.indent) block = { indent: -1, key: "" };
    const [, indent, key = ""] = BLOCK_KEY.exec(line.text) ?? [];
    if (indent !== undefined && block.indent < 0) block = { indent: indent.length, key: key === "run" ? "" : key };
    const text = (whole.includes(" #") && whole.length < 2000 && BEFORE_COMMENT.exec(whole)?.[1]) || whole;
    const words = text.replace(/\\$/, "").trimEnd();
    pending.push({ number: line.number, text: pending.length === 0 ? words.replace(LEAD_IN, "") : words });
    if (/(\\|[^:\s] ?\|)$/.test(text) && at < lines.length - 1) continue;
    const continued = pending.filter((each) => each.text !== "");
    for (const command of commandsAcross(continued)) yield { ...command, under: block.key };
    pending = [];
  }
}

function* commandsAcross(continued: Line[]): Iterable<Omit<Command, "under">> {
  const lineAt = lineCounter(continued.map(({ text }) => text).join("\n"));
  const whole = continued.map(({ text }) => text).join(" ");
  for (const { index, 0: found } of whole.matchAll(COMMAND)) {
    const command = found.replace(/^[&| ]+/, "");
    const text = command.trimEnd();
    const line = continued[lineAt(index + found.length - command.length)]?.number ?? 0;
    if (text !== "") yield { text: withoutMessage(text), line };
  }
}

function withoutMessage(command: string): string {
  const [message, verb, words = ""] = MESSAGE.exec(command) ?? [];
  const rest = command.slice(message?.length);
  return message && !PASSED_ON.test(rest) ? `${verb} ${words.match(VARIABLE)?.join(" ") ?? ""}${rest}` : command;
}
