import { html } from "hono/html";
import { roleOf } from "../../../../gate/facts/roles.ts";
import { blocks, type Finding } from "../../../../gate/schema/finding.ts";
import type { Change, FileVersion } from "../../../../gate/schema/patch.ts";
import { count } from "../../../report/wording.ts";
import type { Html } from "../../layout.ts";
import { findingOnLine } from "../finding.ts";
import { notice } from "../parts.ts";
import type { Secrets } from "../secrets.ts";
import { fileHeading } from "./file-heading.ts";
import { Highlighter } from "./highlight.ts";
import { type LineRow, type Row, rowsOf } from "./rows.ts";

const MOST = { files: 300, rows: 10_000, characters: 2_000_000, lineLength: 2000, findings: 500 };
/** task.css assumes this many in the height of a block that is not yet laid out. */
const ROWS_IN_BLOCK = 100;
const TAGS = { same: "span", added: "ins", removed: "del" } as const;

export interface DiffView {
  body: Html;
  /** The id of each finding that has a place in the diff. */
  anchors: Map<Finding, string>;
  isCut: boolean;
}

/** Files with a hold come first and lock files last, so that a cut takes what matters least. */
export function diffView(changes: Change[], findings: Finding[], secrets: Secrets): DiffView {
  const byPath = Map.groupBy(findings.slice(0, MOST.findings), ({ span }) => span?.path);
  const findingsIn = ({ path, base }: Change): Finding[] =>
    [...new Set([path, base?.path ?? path])].flatMap((each) => byPath.get(each) ?? []);
  const rank = (change: Change): number => (findingsIn(change).some(blocks) ? 0 : roleOf(change) === "lock" ? 2 : 1);
  const writer = new DiffWriter(secrets);
  const files: Html[] = [];
  for (const change of changes.toSorted((one, other) => rank(one) - rank(other)).slice(0, MOST.files)) {
    if (writer.isFull) break;
    files.push(writer.file(change, findingsIn(change)));
  }
  const left = changes.length - files.length;
  const cut = left > 0 && notice(`The diff is cut here: ${count(left, "more file")} not shown.`, "escalate");
  return { body: html`${files}${cut}`, anchors: writer.anchors, isCut: left > 0 || writer.isCut };
}

/** Writes files until the page's allowance of rows or characters is spent. */
class DiffWriter {
  readonly anchors = new Map<Finding, string>();
  isCut = false;
  readonly #secrets: Secrets;
  readonly #highlighter = new Highlighter();
  #rows = 0;
  #characters = 0;

  constructor(secrets: Secrets) {
    this.#secrets = secrets;
  }

  get isFull(): boolean {
    return this.#rows >= MOST.rows || this.#characters >= MOST.characters;
  }

  file(change: Change, findings: Finding[]): Html {
    const [base, head] = [this.#linesOf(change.base), this.#linesOf(change.head)];
    const { rows, isWhole } = this.#take(rowsOf(change.hunks, head.length), base, head);
    const markup = {
      base: this.#highlighter.linesOf(change.path, base.slice(0, lastLine(rows, "base"))),
      head: this.#highlighter.linesOf(change.path, head.slice(0, lastLine(rows, "head"))),
    };
    const byLine = Map.groupBy(findings, ({ span }) => `${span?.side ?? "head"} ${span?.line}`);
    const written = rows.map((row) => {
      if (row.kind === "gap") return html`<div class="gap">⋯ ${count(row.lines, "unchanged line")}</div>`;
      const here = [...(byLine.get(`base ${row.base}`) ?? []), ...(byLine.get(`head ${row.head}`) ?? [])];
      const code = row.kind === "removed" ? markup.base(row.base) : markup.head(row.head);
      return html`${lineView(row, code)}${this.#place(here)}`;
    });
    return html`<details class="file" open><summary>${fileHeading(change)}</summary>
${this.#place(findings)}${inBlocks(written)}
${!isWhole && notice("The diff is cut here: the rest of this file is not shown.", "escalate")}</details>`;
  }

  #linesOf(file: FileVersion | null): string[] {
    const lines = file ? this.#secrets.linesOf(file) : [];
    return lines.at(-1) === "" ? lines.slice(0, -1) : lines;
  }

  /** The rows that still fit. It shortens their very long lines in place. */
  #take(all: Iterable<Row>, base: string[], head: string[]): { rows: Row[]; isWhole: boolean } {
    const rows: Row[] = [];
    for (const row of all) {
      this.isCut ||= this.isFull;
      if (this.isFull) return { rows, isWhole: false };
      this.#rows++;
      rows.push(row);
      if (row.kind === "removed") this.#fit(base, row.base - 1);
      else if (row.kind !== "gap") this.#fit(head, row.head - 1);
    }
    return { rows, isWhole: true };
  }

  #fit(lines: string[], index: number): void {
    const line = lines[index] ?? "";
    const over = line.length - MOST.lineLength;
    this.#characters += Math.min(line.length, MOST.lineLength);
    if (over <= 0) return;
    this.isCut = true;
    lines[index] = `${line.slice(0, MOST.lineLength).toWellFormed()} [cut: ${count(over, "more character")}]`;
  }

  /** Those of the findings that have no place yet. */
  #place(findings: Finding[]): Html[] {
    return findings
      .filter((finding) => !this.anchors.has(finding))
      .map((finding) => {
        const anchor = `finding-${this.anchors.size + 1}`;
        this.anchors.set(finding, anchor);
        return findingOnLine(finding, anchor);
      });
  }
}

function lastLine(rows: Row[], side: "base" | "head"): number {
  const isShown = (row: Row): row is LineRow => row.kind !== "gap" && (row.kind === "removed") === (side === "base");
  return rows.findLast(isShown)?.[side] ?? 0;
}

const lineView = ({ kind, base, head }: LineRow, code: Html): Html =>
  html`<div class="row ${kind}" data-base="${base}" data-head="${head}"><${TAGS[kind]}>${code}</${TAGS[kind]}></div>`;

function inBlocks(rows: Html[]): Html[] {
  return Array.from({ length: Math.ceil(rows.length / ROWS_IN_BLOCK) }, (_, index) => {
    const block = rows.slice(index * ROWS_IN_BLOCK, (index + 1) * ROWS_IN_BLOCK);
    return html`<div class="rows ${block.length === ROWS_IN_BLOCK && "full"}">${block}</div>`;
  });
}
