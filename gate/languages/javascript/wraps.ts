import type { Insertion } from "../../schema/lines.ts";
import { firstLine, kindOf, lastLine, type SyntaxNode } from "../../syntax/nodes.ts";
import { became, leftOut, type Mutation, madeWrong } from "../parts/mutations.ts";
import { grammar } from "./grammar.ts";

export const FUNCTIONS = [
  "arrow_function",
  "function_expression",
  "function_declaration",
  "method_definition",
  "generator_function",
  "generator_function_declaration",
];
const TRANSPARENT = /^(parenthesized|as|satisfies|non_null)_expression$/;

const callees = grammar.query({
  rule: { pattern: "$CALLEE", inside: { kind: "call_expression", field: "function" } },
  matches: ["a.b(c);"],
  ignores: ["a.b;"],
});

export const functions = grammar.query({
  rule: { any: FUNCTIONS.map((kind) => ({ kind })) },
  matches: ["const a = () => 1;", "class A { b() {} }"],
  ignores: ["a();"],
});

export const holdsFunction = (node: SyntaxNode): boolean =>
  firstLine(node) !== lastLine(node) && functions.findAll(node).length > 0;

export function bare(node: SyntaxNode): SyntaxNode {
  const inner = TRANSPARENT.test(kindOf(node)) || kindOf(node) === "expression_statement";
  const child = inner && node.children().find((each) => each.isNamed() && kindOf(each) !== "comment");
  return child ? bare(child) : node;
}

/** With no semicolon to end it, a node may take in the comment that follows. */
const pastComment = (code: string): string => (code.slice(code.lastIndexOf("\n") + 1).includes("//") ? "\n" : "");

/** It opens with a space and a name: `return"a"` has no space, and a bracket would continue the line before. */
export const swap = (node: SyntaxNode, broken: string, detail = became(node, broken), about = node): Mutation => ({
  node,
  about,
  detail,
  kind: "value",
  firstLineOnly: holdsFunction(about),
  wrap: (id) => [
    ` __assay().same(__assay().on(${id}) ? (${broken}${pastComment(broken)}) : (`,
    `${pastComment(node.text())}))`,
  ],
});

export function wrong(node: SyntaxNode): Mutation {
  return {
    node,
    kind: "value",
    detail: madeWrong(node),
    firstLineOnly: holdsFunction(node),
    calls: callees.findAll(node).map((callee) => (callee.field("property") ?? callee).text()),
    wrap: (id) => [` __assay().value(${id}, (`, `${pastComment(node.text())}))`],
  };
}

export const skip = (node: SyntaxNode): Mutation => ({
  node,
  kind: "step",
  detail: leftOut(node),
  firstLineOnly: holdsFunction(node),
  wrap: (id) => [`{if (!__assay().on(${id})) {`, `${pastComment(node.text())}}}`],
});

const TYPES = `: { same<T>(value: T): T; on(id: number): boolean; value<T>(id: number, value: T): T }`;
/** The preloaded runtime, or else its file. It names no import, so that bundlers and mocks leave it alone. */
const RUNTIME =
  "(globalThis.assayLines || globalThis.process.assayLines || " +
  '(globalThis.process.getBuiltinModule ? globalThis.process.getBuiltinModule("module").createRequire("/")' +
  ' : globalThis.process.mainModule.require.bind(globalThis.process.mainModule))("%ASSAY_TOOLS%/lines/runtime.cjs"))';

/** A function's declaration is hoisted, so even a cycle of imports finds it. Its types keep those of the exports. */
export function insertions(_: SyntaxNode, text: string, path: string): Insertion[] {
  const types = /\.[cm]?tsx?$/.test(path) ? TYPES : "";
  const body = `return __assay.runtime || (__assay.runtime = ${RUNTIME}("%ASSAY_LINES%", globalThis));`;
  return [
    { at: /^\uFEFF?(#!.*\n)?/.exec(text)?.[0].length ?? 0, text: "// @ts-nocheck\n" },
    { at: text.length, text: `\n;function __assay()${types} { ${body} }\n` },
  ];
}
