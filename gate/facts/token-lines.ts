import { derived } from "../derived.ts";
import { languageFor, treeOf } from "../languages/index.ts";
import { linesOf } from "../patch/lines.ts";
import type { FileVersion } from "../schema/patch.ts";
import { firstLine, type SyntaxNode } from "../syntax/nodes.ts";
import { testFileOf } from "./test-code/reader.ts";

type Aside = "comments" | "imports" | "boilerplate";

export function asidesIn(file: FileVersion, which: Aside[]): SyntaxNode[] {
  const [language, root] = [languageFor(file.path), treeOf(file)];
  const queries = { ...language?.asides, imports: language?.definitions?.importStatements };
  return root ? which.flatMap((aside) => queries[aside]?.findAll(root) ?? []) : [];
}

/**
 * The leaves of a file's tree, by the line on which they start, without comments, imports and boilerplate. A string is
 * one token in double quotes, and so is a negative number without them.
 */
export const tokenLinesOf = derived((file: FileVersion): string[][] => {
  const lines = linesOf(file).map((): string[] => []);
  const reader = testFileOf(file);
  if (!reader) return lines;
  const asides = new Set(asidesIn(file, ["comments", "imports", "boilerplate"]).map((node) => node.id()));
  const pending = [reader.root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (asides.has(node.id())) continue;
    const isString = reader.shapeOf(node) === "string";
    const parts = isString ? [] : node.children();
    for (const part of parts.toReversed()) pending.push(part);
    if (parts.length > 0) continue;
    const line = lines[firstLine(node) - 1] ?? [];
    const token = isString ? `"${reader.read(node).word}"` : node.text();
    const isNegative = /^\d/.test(token) && line.at(-1) === "-";
    line.push(isNegative ? `${line.pop()}${token}` : token);
  }
  return lines;
});
