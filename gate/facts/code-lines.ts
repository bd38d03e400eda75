import { derived } from "../derived.ts";
import { languageFor, treeOf } from "../languages/index.ts";
import { addedLines, type Line, linesOf, removedLines } from "../patch/lines.ts";
import type { Change, FileVersion } from "../schema/patch.ts";

const COMMENT_LINE = /^\s*(\/\/|\/\*(?!.*\*\/\s*\S)|\*( |\/|$)|#( |$))/;

/** A file's lines with their comments and docstrings blanked. Without a grammar, only whole lines of comment go. */
const bareLines = derived((file: FileVersion): string[] => {
  const tree = treeOf(file);
  const comments = tree && languageFor(file.path)?.asides?.comments.findAll(tree);
  if (!comments) return linesOf(file).map((line) => (COMMENT_LINE.test(line) ? "" : line));
  const characters = (file.text ?? "").split("");
  for (const comment of comments) {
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
