import { derived } from "../derived.ts";
import { treeOf } from "../languages/index.ts";
import { addedLines, type Line, linesOf, removedLines } from "../patch/lines.ts";
import type { Change, FileVersion } from "../schema/patch.ts";
import { nodesOfKind, type SyntaxNode } from "../syntax/nodes.ts";
import { languageOf } from "../syntax/parse.ts";

const COMMENT_LINE = /^\s*(\/\/|\/\*(?!.*\*\/\s*\S)|\*( |\/|$)|#( |$))/;

function commentsIn(tree: SyntaxNode, path: string): SyntaxNode[] {
  const language = languageOf(path);
  if (language === "rust" || language === "java") return nodesOfKind(tree, ["line_comment", "block_comment"]);
  const strings = language === "python" ? nodesOfKind(tree, ["string"]) : [];
  const docstrings = strings.filter((node) => node.parent()?.kind() === "expression_statement");
  return [...nodesOfKind(tree, ["comment"]), ...docstrings];
}

/** A file's lines with their comments and docstrings blanked. Without a grammar, only whole lines of comment go. */
const bareLines = derived((file: FileVersion): string[] => {
  const tree = treeOf(file);
  if (!tree) return linesOf(file).map((line) => (COMMENT_LINE.test(line) ? "" : line));
  const characters = (file.text ?? "").split("");
  for (const comment of commentsIn(tree, file.path)) {
    const { start, end } = comment.range();
    for (let at = start.index; at < end.index; at++) if (characters[at] !== "\n") characters[at] = "";
  }
  return characters.join("").split("\n");
});

function codeOn(file: FileVersion | null, lines: Line[]): Line[] {
  const bare = file && lines.length > 0 ? bareLines(file) : [];
  return lines.map(({ number }) => ({ number, text: bare[number - 1]?.trimEnd() ?? "" })).filter(({ text }) => text);
}

/** The code on the lines that a change removes and adds. Both are empty where it changes only comments. */
export const changedCode = derived((change: Change): Record<"base" | "head", Line[]> => {
  const [base, head] = [codeOn(change.base, removedLines(change)), codeOn(change.head, addedLines(change))];
  const textOf = (file: FileVersion | null): string | undefined =>
    file
      ? bareLines(file)
          .map((line) => line.trimEnd())
          .filter(Boolean)
          .join("\n")
      : undefined;
  return base.length === head.length && textOf(change.base) === textOf(change.head)
    ? { base: [], head: [] }
    : { base, head };
});
