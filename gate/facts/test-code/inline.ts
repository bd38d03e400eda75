import { derived } from "../../derived.ts";
import { languageFor, treeOf } from "../../languages/index.ts";
import { linesOf } from "../../patch/lines.ts";
import type { FileVersion } from "../../schema/patch.ts";

const layoutOf = derived((file: FileVersion) => {
  const inlineTests = languageFor(file.path)?.inlineTests;
  const root = inlineTests && treeOf(file);
  return root ? inlineTests.layoutOf(root) : { tests: [], modules: [] };
});

export const hasInlineTests = (file: FileVersion): boolean => layoutOf(file).tests.length > 0;

export const isInlineTestLine = (file: FileVersion, number: number): boolean =>
  layoutOf(file).tests.some(({ line, endLine }) => line <= number && number <= endLine);

/** The text of `code` with its own inline tests replaced by those of `testsFrom`, each in the module that it came from. */
export function carryInlineTests(code: FileVersion, testsFrom: FileVersion): string {
  const lines = linesOf(code).map((text) => [text]);
  for (const { line, endLine } of layoutOf(code).tests) lines.fill([], line - 1, endLine);
  const ends = new Map(layoutOf(code).modules.map(({ module, endLine }) => [module, endLine - 1]));
  const atEnd: string[] = [];
  for (const { line, endLine, module } of layoutOf(testsFrom).tests) {
    const tests = linesOf(testsFrom).slice(line - 1, endLine);
    const closingLine = lines[ends.get(module) ?? -1];
    if (closingLine) closingLine.splice(-1, 0, tests.join("\n"));
    else atEnd.push(tests.join("\n"));
  }
  return `${[lines.flat().join("\n").trimEnd(), ...atEnd].join("\n\n")}\n`;
}
