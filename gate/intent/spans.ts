import { addedLines, type Line, linesOf, removedLines } from "../patch/lines.ts";
import type { Span } from "../schema/finding.ts";
import type { Change } from "../schema/patch.ts";

/** The line on one side of a change that holds `text`, a changed line for choice; else just the file. */
export function spanOfText(change: Change, text: string, side: "base" | "head" = "head"): Span {
  const file = change[side];
  const lines = file ? linesOf(file) : [];
  const changed = (side === "head" ? addedLines : removedLines)(change).find((line) => line.text.includes(text));
  const line = changed?.number ?? lines.findIndex((each) => each.includes(text)) + 1;
  if (!file || line === 0) return { path: change.path };
  return { path: file.path, line, quote: lines[line - 1]?.trim(), ...(side === "base" && { side }) };
}

export function spanOfFirstChange(change: Change): Span {
  const shown = (lines: Line[]): Line | undefined => lines.find((line) => line.text.trim() !== "");
  const added = shown(addedLines(change));
  if (added) return { path: change.path, line: added.number, quote: added.text.trim() };
  const removed = shown(removedLines(change));
  if (removed) return { path: change.base?.path, side: "base", line: removed.number, quote: removed.text.trim() };
  return { path: change.path };
}
