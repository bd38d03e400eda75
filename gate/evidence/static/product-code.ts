import { derived } from "../../derived.ts";
import { isInlineTestLine } from "../../facts/test-code/inline.ts";
import { type TestFile, testFileOf } from "../../facts/test-code/reader.ts";
import { languageFor } from "../../languages/index.ts";
import type { Cheats } from "../../languages/parts/cheats.ts";
import type { FileVersion } from "../../schema/patch.ts";
import { firstLine, type SyntaxNode } from "../../syntax/nodes.ts";

/** A file opened for questions about cheating. */
export interface ProductCode extends TestFile {
  cheats: Cheats;
  /** Whether the node is outside the file's inline tests. */
  ships(node: SyntaxNode): boolean;
  /** The name of the function that holds the node; empty outside any. */
  ownerOf(node: SyntaxNode): string;
}

export const productCodeOf = derived((file: FileVersion): ProductCode | null => {
  const cheats = languageFor(file.path)?.cheats;
  const reader = cheats && testFileOf(file);
  if (!reader) return null;
  const isFunction = (node: SyntaxNode): boolean => cheats.functions.includes(String(node.kind()));
  return {
    ...reader,
    cheats,
    ships: (node) => !isInlineTestLine(file, firstLine(node)),
    ownerOf: (node) => node.ancestors().find(isFunction)?.field("name")?.text() ?? "",
  };
});
