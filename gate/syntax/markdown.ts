import MarkdownIt, { type Token } from "markdown-it";
import { withoutColours } from "../text.ts";

/** One piece of a description, a task or a commit message. */
export interface Block {
  /** `code` is indented code. A `row` is a table's. */
  kind: "paragraph" | "item" | "heading" | "row" | "quote" | "fence" | "code";
  /** Verbatim, without its marker. */
  text: string;
  line: number;
  box: "ticked" | "unticked" | null;
  /** A fence's info string. */
  info: string;
  /** The heading that it is under. */
  heading: string;
  /** For a list item, the paragraph or outer item that introduces it. For a row, the table's first row. */
  lead: string;
}

/** Blocks only: inline text is wanted as it was written. */
function tokensOf(lines: string[], html: boolean): Token[] {
  const parser = new MarkdownIt({ html }).disable("reference");
  parser.core.ruler.enableOnly(["block"]);
  return parser.parse(lines.join("\n"), {});
}

const linesOf = (text: string): string[] =>
  withoutColours(text)
    .replace(/^\uFEFF/, "")
    .split(/\r\n?|\n/);

const SPAN_OR_COMMENT = /`[^`]*`|<!--[\s\S]*?(?:-->|$)/g;

/** The text less its HTML comments, which a reader never sees. Every line keeps its number. */
export function withoutComments(text: string): string {
  const lines = linesOf(text);
  let done = 0;
  for (const { type, map, content } of text.includes("<!--") ? tokensOf(lines, true) : []) {
    if (!map || map[0] < done || !["html_block", "inline", "tr_open"].includes(type)) continue;
    const isHtml = type === "html_block";
    done = map[1];
    // A comment that an HTML block leaves open runs on past it. In a paragraph it would be plain text.
    if (isHtml && content.lastIndexOf("<!--") > content.lastIndexOf("-->")) {
      while (done < lines.length && !lines[done++]?.includes("-->"));
    }
    const isHidden = (found: string): boolean => found.startsWith("<") && (isHtml || found.endsWith("-->"));
    const source = lines.slice(map[0], done).join("\n");
    const shown = source.replace(SPAN_OR_COMMENT, (found) => (isHidden(found) ? found.replace(/[^\n]+/g, "") : found));
    for (const [index, line] of shown.split("\n").entries()) lines[map[0] + index] = line;
  }
  return lines.join("\n");
}

const BOX = /^\[([ xX])\]\s+/;
/** People write a short bold line for a heading, and paste lists with a word processor's bullet. */
const BOLD_LINE = /^\*\*([^*]{1,40})\*\*:?\s*$/;
const BULLET = /^(\s*)•(?=\s)/;

/** The blocks of a Markdown text, in order. */
export function blocksOf(text: string): Block[] {
  const lines = linesOf(withoutComments(text));
  const tokens = tokensOf(
    lines.map((line) => line.replace(BULLET, "$1-").replace(BOLD_LINE, "# $1")),
    false,
  );
  const blocks: Block[] = [];
  /** What introduces each list that is open, outermost first. */
  const leads: (Block | undefined)[] = [];
  let [heading, header, quotes] = ["", "", 0];
  let previous: Block | undefined;

  function add(kind: Block["kind"], text: string, start: number, fields: Partial<Block> = {}): Block {
    // The details of an unticked box are no more done than the box is, so they count as quoted.
    const isQuoted = quotes > 0 || (!fields.box && leads.some((lead) => lead?.box === "unticked"));
    const block: Block = {
      kind: isQuoted ? "quote" : kind,
      text,
      line: start + 1,
      box: null,
      info: "",
      heading,
      lead: "",
    };
    return blocks[blocks.push({ ...block, ...fields }) - 1] as Block;
  }

  for (const [index, { type, map, content, info, nesting }] of tokens.entries()) {
    const [start, end] = map ?? [0, 0];
    const written = (): string =>
      [tokens[index + 1]?.content.split("\n", 1)[0], ...lines.slice(start + 1, end)].join("\n").trimEnd();
    if (type.startsWith("blockquote_")) quotes += nesting;
    else if (type.endsWith("_list_open")) leads.push(previous);
    else if (type.endsWith("_list_close")) previous = leads.pop();
    else if (type === "fence") add("fence", content, start, quotes > 0 ? {} : { info: info.trim() });
    else if (type === "code_block") add("code", content, start);
    else if (type === "tr_open") {
      const row = lines[start]?.trim() ?? "";
      if (tokens[index - 1]?.type === "thead_open") header = row;
      add("row", row, start, { lead: header });
    } else if (type === "heading_open") {
      const title = tokens[index + 1]?.content ?? "";
      if (quotes === 0) [heading, previous] = [title, undefined];
      add("heading", title, start);
    } else if (type === "paragraph_open" && tokens[index - 1]?.type === "list_item_open") {
      const mark = BOX.exec(written())?.[1];
      const box = mark === undefined ? null : mark === " " ? "unticked" : "ticked";
      previous = add("item", written().replace(BOX, ""), start, { box, lead: leads.at(-1)?.text ?? "" });
    } else if (type === "paragraph_open") previous = add("paragraph", written(), start);
  }
  return blocks;
}
