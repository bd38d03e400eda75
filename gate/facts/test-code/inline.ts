import { derived } from "../../derived.ts";
import { treeOf } from "../../languages/index.ts";
import { attributesOf, TEST_ATTRIBUTE } from "../../languages/rust/dialect.ts";
import { linesOf } from "../../patch/lines.ts";
import type { FileVersion } from "../../schema/patch.ts";
import { firstLine, lastLine, type SyntaxNode } from "../../syntax/nodes.ts";
import { nameOf } from "./dialect.ts";

/** Whole lines, counted from 1, attributes included. */
export interface InlineRange {
  line: number;
  endLine: number;
  /** The modules around it, joined by `::`; empty at the top of the file. */
  module: string;
}

const ONLY_FOR_TESTS = /^#\[\s*cfg\(\s*(all\((.*,)?\s*)?test\s*[,)]/;
const ITEM =
  /^(mod_item|function_item|use_declaration|struct_item|enum_item|impl_item|const_item|static_item|macro_definition)$/;

function* itemsOf(parent: SyntaxNode, module: string): Generator<{ node: SyntaxNode; module: string; start?: number }> {
  for (const node of parent.children().filter((child) => ITEM.test(String(child.kind())))) {
    const attributes = attributesOf(node);
    const isTest = attributes.some((each) => ONLY_FOR_TESTS.test(each.text()) || TEST_ATTRIBUTE.test(each.text()));
    const body = node.kind() === "mod_item" ? node.field("body") : null;
    const inner = [module, nameOf(node)].filter(Boolean).join("::");
    if (isTest) yield { node, module, start: firstLine(attributes[0] ?? node) };
    else if (body) yield* [{ node, module: inner }, ...itemsOf(body, inner)];
  }
}

const itemsIn = derived((file: FileVersion) => {
  const root = file.path.endsWith(".rs") ? treeOf(file) : null;
  return root ? [...itemsOf(root, "")] : [];
});

/** The parts of a Rust file that are compiled only for tests. Empty for any other language. */
const inlineTestRanges = derived((file: FileVersion): InlineRange[] =>
  itemsIn(file).flatMap(({ node, module, start }) => (start ? [{ line: start, endLine: lastLine(node), module }] : [])),
);

export const isInlineTestLine = (file: FileVersion, number: number): boolean =>
  inlineTestRanges(file).some(({ line, endLine }) => line <= number && number <= endLine);

/** The text of `code` with its own inline tests replaced by those of `testsFrom`, each in the module that it came from. */
export function carryInlineTests(code: FileVersion, testsFrom: FileVersion): string {
  const lines = linesOf(code).map((text) => [text]);
  for (const { line, endLine } of inlineTestRanges(code)) lines.fill([], line - 1, endLine);
  const ends = new Map(
    itemsIn(code).flatMap(({ node, module, start }) => (start ? [] : [[module, lastLine(node) - 1] as const])),
  );
  const atEnd: string[] = [];
  for (const { line, endLine, module } of inlineTestRanges(testsFrom)) {
    const tests = linesOf(testsFrom).slice(line - 1, endLine);
    const closingLine = lines[ends.get(module) ?? -1];
    if (closingLine) closingLine.splice(-1, 0, tests.join("\n"));
    else atEnd.push(tests.join("\n"));
  }
  return `${[lines.flat().join("\n").trimEnd(), ...atEnd].join("\n\n")}\n`;
}
