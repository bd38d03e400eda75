import { type Block, blocksOf } from "../syntax/markdown.ts";
import { withSlashes } from "../text.ts";

/** `Allow: x`, with the label or the whole line in emphasis or backticks. */
const LABELLED = /^([*_`]{0,2})allow(?:\1\s?:|\s?:\1)(.*)$/i;
const WRAPPED = /^([*_`]{1,2})allow\s?:(.*)\1\.?$/i;
const QUOTED = /^(?:([`"'])(.*)\1|[“‘](.*)[”’])$/;
const NAME = /`[^`]+`|"[^"]+"|“[^”]+”/g;
/** A comma inside a glob's braces is no separator. */
const SEPARATOR = /[,;](?![^{}]{0,200}\})/;
const REMARK = /\s(?:\([^()]*\)|#\s.*)$/;
const LONGEST_LINE = 10_000;

/** The paths, globs, test names and packages that a task's `Allow:` lines name. */
export const allowedNames = (text: string): string[] =>
  blocksOf(text)
    .filter(isOwnWord)
    .flatMap(listsIn)
    .filter((list) => list.length <= LONGEST_LINE)
    .flatMap(namesIn);

/** A quotation, a fenced paste such as a robots.txt, and a box left unticked are not the writer's word. */
const isOwnWord = ({ kind, box }: Block): boolean => kind !== "quote" && kind !== "fence" && box !== "unticked";

/** A bullet that is indented too far for Markdown keeps its marker. */
function afterLabel(line: string): string | undefined {
  const bare = line.trim().replace(/^[-*+•]\s+/, "");
  return (LABELLED.exec(bare) ?? WRAPPED.exec(bare))?.[2];
}

/** What follows each label: the rest of its line, or the bullets under a label that stands alone. */
function listsIn({ text, lead }: Block): string[] {
  const isUnderLabel = afterLabel(lead.slice(lead.lastIndexOf("\n") + 1)) === "";
  return text.split("\n").flatMap((line, index) => afterLabel(line) ?? (isUnderLabel && index === 0 ? line : []));
}

/** A list names one thing, which may hold a comma, or several. */
const namesIn = (list: string): string[] =>
  [list, ...list.split(SEPARATOR).flatMap(namesInPart)].map(tidied).filter((name) => name !== "");

function namesInPart(part: string): string[] {
  const bare = part.trim().replace(/^and /, "").replace(/\.$/, "").replace(REMARK, "").trim();
  // Any other word between two names, as in "`a` but not `b`", leaves the meaning open.
  if (/^(\s|and)*$/.test(bare.replace(NAME, ""))) return bare.match(NAME) ?? [];
  return /^\S+ and \S+$/.test(bare) ? bare.split(" and ") : [bare];
}

const tidied = (name: string): string => withSlashes(name.trim().replace(QUOTED, "$2$3")).replace(/^\.\//, "");
