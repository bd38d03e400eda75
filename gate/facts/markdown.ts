/** One piece of a description or a task. Commit messages are read the same way. */
export interface Block {
  kind: "paragraph" | "item" | "heading" | "quote" | "code";
  /** Verbatim, without its marker. */
  text: string;
  line: number;
  box: "ticked" | "unticked" | null;
  /** A code block's info string. */
  info: string;
  /** The heading that it is under. */
  heading: string;
  /** For a list item, the paragraph or outer item that introduces it. */
  lead: string;
}

const FENCE = /^\s*(`{3,}(?=[^`]*$)|~{3,})(.*)/;
const CLOSING_FENCE = /^\s*[`~]+\s*$/;
const HEADING = /^ {0,3}#{1,6}\s+(.*)|^\*\*([^*]{1,40})\*\*:?$/;
const ITEM = /^(\s*)(?:[-*+•]|\d{1,3}[.)])\s+(?:\[([ xX])\]\s+)?(.*)/;
const COMMENT = /<!--[\s\S]*?(?:-->|$)/g;
const QUOTED = /^\s*>/;
const INDENTED = /^( {4}|\t)/;

/** Splits text into blocks in one pass. HTML comments are left out, as a reader never sees them. */
export function blocksOf(text: string): Block[] {
  const reader = new BlockReader();
  for (const line of text.replace(/^\uFEFF/, "").split(/\r?\n/)) reader.read(line);
  return reader.blocks;
}

class BlockReader {
  readonly blocks: Block[] = [];
  #line = 0;
  #heading = "";
  /** The block that the next line continues. */
  #open: Block | null = null;
  #fence: string | null = null;
  #inComment = false;
  /** The last paragraph, then each list item that encloses the current line. */
  #leads: { indent: number; block: Block }[] = [];

  read(line: string): void {
    this.#line++;
    if (this.#fence === null) this.#readProse(this.#withoutComments(line).trimEnd());
    else if (line.trim().startsWith(this.#fence) && CLOSING_FENCE.test(line)) this.#fence = this.#open = null;
    else this.#continue(line);
  }

  #readProse(line: string): void {
    const [fence, heading, item] = [FENCE.exec(line), HEADING.exec(line), ITEM.exec(line)];
    if (line === "") this.#open = null;
    else if (fence) {
      this.#start({ kind: "code", text: "", info: fence[2]?.trim() ?? "" });
      this.#fence = fence[1] ?? null;
    } else if (heading) {
      this.#heading = heading[1] ?? heading[2] ?? "";
      this.#start({ kind: "heading", text: this.#heading });
      [this.#open, this.#leads] = [null, []];
    } else if (item) this.#startItem(item);
    else if (QUOTED.test(line)) this.#start({ kind: "quote", text: line });
    else if (this.#open) this.#continue(line);
    else if (INDENTED.test(line)) this.#start({ kind: "code", text: line });
    else this.#leads = [{ indent: -1, block: this.#start({ kind: "paragraph", text: line }) }];
  }

  #startItem([, margin = "", mark, text = ""]: RegExpExecArray): void {
    this.#leads = this.#leads.filter(({ indent }) => indent < margin.length);
    const outer = this.#leads.at(-1)?.block;
    const ownBox = mark === " " ? "unticked" : "ticked";
    const block = this.#start({ kind: "item", text, box: mark ? ownBox : null, lead: outer?.text ?? "" });
    // The details of an unticked box are no more done than the box is.
    if (!mark && outer?.box === "unticked") block.kind = "quote";
    this.#leads.push({ indent: margin.length, block });
  }

  #start(fields: Pick<Block, "kind" | "text"> & Partial<Block>): Block {
    this.#open = { line: this.#line, box: null, info: "", heading: this.#heading, lead: "", ...fields };
    this.blocks.push(this.#open);
    return this.#open;
  }

  #continue(line: string): void {
    if (this.#open) this.#open.text += `\n${line}`;
  }

  /** Only a comment that starts its line runs on to the next. */
  #withoutComments(line: string): string {
    const whole = this.#inComment ? `<!--${line}` : line;
    this.#inComment = whole.trimStart().startsWith("<!--") && !whole.includes("-->");
    return this.#inComment ? "" : whole.replace(COMMENT, (comment) => (comment.endsWith("-->") ? "" : comment));
  }
}
