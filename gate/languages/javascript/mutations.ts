import { firstLine, lastLine, type SyntaxNode } from "../../syntax/nodes.ts";
import {
  ARITHMETIC,
  BOUNDARIES,
  became,
  leftOut,
  type Mutation,
  type Mutations,
  madeWrong,
  respelled,
  shown,
} from "../parts/mutations.ts";
import { grammar } from "./grammar.ts";

const FUNCTIONS = ["arrow_function", "function_expression", "function_declaration", "method_definition"];
const DEFINITIONS = new Set([...FUNCTIONS, "generator_function", "class"]);
const NOT_LOGIC = /^(import_statement|decorator|(enum|interface|ambient)_declaration)$|type(_|$)/;
const TRANSPARENT = /^(parenthesized|as|satisfies|non_null)_expression$/;
const EQUALITIES = new Set(["==", "===", "!=", "!==", "in", "instanceof"]);
const OPPOSITE_METHODS: Record<string, string> = {
  min: "max",
  max: "min",
  floor: "ceil",
  ceil: "floor",
  round: "floor",
  startsWith: "endsWith",
  endsWith: "startsWith",
  some: "every",
  every: "some",
};
/** These give a value of their receiver's type, so the receiver can stand in. */
const REFINING_METHODS =
  /^(trim(Start|End)?|to(Lower|Upper)Case|sort|toSorted|reverse|filter|slice|substring|replace(All)?|pad(Start|End))$/;

const plumbing = grammar.query({
  rule: {
    any: [
      { kind: "call_expression", has: { field: "function", regex: "^(require|import)$" } },
      {
        kind: "expression_statement",
        has: {
          kind: "call_expression",
          has: {
            field: "function",
            regex: String.raw`^(console\.(debug|info|warn|error|trace)|debug|(this\.)?#?(logger|log)\.\w+)$`,
          },
        },
      },
      { kind: "arguments", inside: { kind: "new_expression", has: { field: "constructor", regex: "Error$" } } },
    ],
  },
  matches: ['const a = require("a");', 'logger.warn("slow", n);', "throw new TypeError(`bad ${a}`);"],
  ignores: ["console.log(total);", "const n = log.length;", "new Date(0);"],
});

const conditions = grammar.query({
  rule: {
    pattern: "$CONDITION",
    inside: {
      field: "condition",
      any: ["if_statement", "while_statement", "do_statement", "for_statement", "ternary_expression"].map((kind) => ({
        kind,
      })),
    },
    not: { kind: "empty_statement" },
  },
  matches: ["if (a) b();", "x = a ? 1 : 2;", "for (; i < n; i++) {}"],
  ignores: ["for (;;) {}", "a && b;"],
});

const values = grammar.query({
  rule: {
    pattern: "$VALUE",
    any: [
      { inside: { kind: "return_statement" } },
      { inside: { kind: "arrow_function", field: "body" }, not: { kind: "statement_block" } },
      { inside: { field: "value", any: [{ kind: "variable_declarator" }, { kind: "pair" }] } },
      {
        inside: { field: "right", any: [{ kind: "augmented_assignment_expression" }, { kind: "assignment_pattern" }] },
      },
      { inside: { field: "right", kind: "for_in_statement" } },
      {
        inside: {
          field: "right",
          kind: "assignment_expression",
          not: { has: { field: "left", regex: String.raw`^(module\.)?exports\b` } },
        },
      },
      { inside: { kind: "ternary_expression", field: "consequence" } },
      { inside: { kind: "ternary_expression", field: "alternative" } },
      { inside: { kind: "array" } },
      { inside: { kind: "template_substitution" } },
    ],
    not: { any: [{ kind: "comment" }, { kind: "spread_element" }] },
  },
  matches: ["function f() { return a; }", "const a = b;", "a.b = c;", "x = () => y;"],
  ignores: ["module.exports = { a };", "function f() { return; }", "let a;"],
});

const steps = grammar.query({
  rule: {
    any: [
      { kind: "throw_statement" },
      { kind: "continue_statement" },
      { kind: "break_statement", not: { inside: { any: [{ kind: "switch_case" }, { kind: "switch_default" }] } } },
      {
        kind: "return_statement",
        regex: String.raw`^return( null| undefined)?\s*;?$`,
        inside: { kind: "if_statement", stopBy: { not: { kind: "statement_block" } } },
      },
      {
        kind: "expression_statement",
        not: {
          any: [
            { has: { kind: "string" } },
            { has: { kind: "assignment_expression" } },
            { pattern: "super($$$ARGUMENTS);" },
            { inside: { kind: "for_statement", field: "condition" } },
          ],
        },
      },
    ],
  },
  matches: ["save(a);", "function f() { if (a) return; }", "n++;"],
  ignores: ['"use strict";', "a = 1;", "switch (a) { case 1: break; }"],
});

const expressions = grammar.query({
  rule: {
    any: ["binary_expression", "call_expression", "number", "string", "regex", "true", "false"].map((kind) => ({
      kind,
    })),
    not: {
      any: [
        { inside: { kind: "pair", field: "key" } },
        { inside: { field: "name", pattern: "$HOLDER" } },
        { inside: { any: [{ kind: "export_statement" }, { kind: "pair_pattern" }] } },
        { kind: "string", inside: { kind: "expression_statement" } },
      ],
    },
  },
  matches: ["f(1);", "a = b + c;"],
  ignores: ['export * from "a";', 'x = { "a": b };', '"use strict";'],
});

const callees = grammar.query({
  rule: { pattern: "$CALLEE", inside: { kind: "call_expression", field: "function" } },
  matches: ["a.b(c);"],
  ignores: ["a.b;"],
});

const functions = grammar.query({
  rule: { any: FUNCTIONS.map((kind) => ({ kind })) },
  matches: ["const a = () => 1;", "class A { b() {} }"],
  ignores: ["a();"],
});

const kindOf = (node: SyntaxNode | null | undefined): string => String(node?.kind() ?? "");
const operatorOf = (node: SyntaxNode | null): string => node?.field("operator")?.text() ?? "";
const holdsFunction = (node: SyntaxNode): boolean =>
  firstLine(node) !== lastLine(node) && functions.findAll(node).length > 0;

function bare(node: SyntaxNode): SyntaxNode {
  const inner = TRANSPARENT.test(kindOf(node)) || kindOf(node) === "expression_statement";
  const child = inner && node.children().find((each) => each.isNamed() && kindOf(each) !== "comment");
  return child ? bare(child) : node;
}

/** It opens with a name, because a bracket would join a line that has no semicolon to the one before. */
const swap = (node: SyntaxNode, broken: string, detail = became(node, broken), about = node): Mutation => ({
  node,
  about,
  detail,
  kind: "value",
  firstLineOnly: holdsFunction(about),
  wrap: (id) => [`__assay().same(__assay().on(${id}) ? (${broken}) : (`, "))"],
});

function wrong(node: SyntaxNode): Mutation {
  return {
    node,
    kind: "value",
    detail: madeWrong(node),
    firstLineOnly: holdsFunction(node),
    calls: callees.findAll(node).map((callee) => (callee.field("property") ?? callee).text()),
    wrap: (id) => [`__assay().value(${id}, (`, "))"],
  };
}

const skip = (node: SyntaxNode): Mutation => ({
  node,
  kind: "step",
  detail: leftOut(node),
  firstLineOnly: holdsFunction(node),
  wrap: (id) => [`{if (!__assay().on(${id})) {`, "}}"],
});

function ofBinary(node: SyntaxNode): Mutation[] {
  const [left, sign, right] = [node.field("left"), node.field("operator"), node.field("right")];
  if (!left || !sign || !right) return [];
  const operator = sign.text();
  if (["&&", "||", "??"].includes(operator)) {
    const without = (clause: SyntaxNode, rest: SyntaxNode): Mutation[] =>
      operatorOf(clause) === operator ? [] : [swap(node, rest.text(), leftOut(clause), clause)];
    return [...without(right, left), ...without(left, right)];
  }
  const joinsText = operator === "+" && /["'`]/.test(node.text());
  const other = BOUNDARIES[operator] ?? (joinsText ? undefined : ARITHMETIC[operator]);
  return other ? [swap(node, respelled(node, sign, other), `${became(sign, other)} in ${shown(node)}`, sign)] : [];
}

function ofCall(node: SyntaxNode): Mutation[] {
  const callee = node.field("function");
  const [receiver, method] = [callee?.field("object"), callee?.field("property")];
  // Brackets around part of an optional chain would end its short cut.
  const isInOptionalChain = node.text().includes("?.") && /^(member|call|subscript)_/.test(kindOf(node.parent()));
  if (!receiver || !method || isInOptionalChain || kindOf(node.parent()) === "expression_statement") return [];
  const name = method.text();
  const opposite = Object.hasOwn(OPPOSITE_METHODS, name) ? OPPOSITE_METHODS[name] : undefined;
  if (opposite) return [swap(node, respelled(node, method, opposite), became(method, opposite), method)];
  return REFINING_METHODS.test(name)
    ? [swap(node, receiver.text(), `${shown(`.${name}()`)} was left out`, method)]
    : [];
}

function ofExpression(node: SyntaxNode): Mutation[] {
  switch (kindOf(node)) {
    case "binary_expression":
      return ofBinary(node);
    case "call_expression":
      return ofCall(node);
    case "true":
    case "false":
      return [swap(node, String(node.text() !== "true"))];
    case "regex":
      return [swap(node, "/(?!)/", `${shown(node)} matched nothing`)];
    case "number": {
      const next = Number(node.text().replaceAll("_", "")) + 1;
      return [Number.isFinite(next) ? swap(node, String(next)) : wrong(node)];
    }
    default:
      // A comparison's own mutations cover its text, and JSX takes no bare expression for an attribute.
      return EQUALITIES.has(operatorOf(node.parent())) || kindOf(node.parent()) === "jsx_attribute"
        ? []
        : [wrong(node)];
  }
}

/** Leaving out each clause of `a || b` has already made it false, so only `true` remains. */
function ofCondition(node: SyntaxNode, isLoop: boolean): Mutation[] {
  if (["true", "false"].includes(kindOf(node))) return [];
  const tried = { "||": "false", "&&": "true" }[operatorOf(node)];
  const constants = ["true", "false"].filter((each) => each !== tried && !(isLoop && each === "true"));
  return constants.map((each) => swap(node, each));
}

function ofValue(node: SyntaxNode): Mutation[] {
  const kind = kindOf(node);
  const operator = kind === "binary_expression" ? operatorOf(node) : "";
  if (EQUALITIES.has(operator) || operator in BOUNDARIES) return ofCondition(node, false);
  const hasOwn = /^(number|string|regex|true|false|null|undefined|ternary_expression)$/.test(kind);
  const isNamespace = (kind === "object" || kind === "array") && holdsFunction(node);
  return hasOwn || isNamespace || DEFINITIONS.has(kind) ? [] : [wrong(node)];
}

export const mutations: Mutations = {
  of(root, isWanted) {
    const skipped = new Set(plumbing.findAll(root).map((node) => node.id()));
    const isLogic = (node: SyntaxNode): boolean =>
      isWanted(node) &&
      node.isNamed() &&
      ![bare(node), node, ...node.ancestors()].some((each) => skipped.has(each.id()) || NOT_LOGIC.test(kindOf(each)));
    const isLoop = (node: SyntaxNode): boolean => /^(while|do|for)_/.test(kindOf(node.parent()));
    return [
      ...expressions.findAll(root).filter(isLogic).flatMap(ofExpression),
      ...conditions
        .findAll(root)
        .filter(isLogic)
        .flatMap((node) => ofCondition(bare(node), isLoop(node))),
      ...values.findAll(root).filter(isLogic).map(bare).flatMap(ofValue),
      ...steps.findAll(root).filter(isLogic).map(skip),
    ];
  },

  functions: (root) =>
    functions.findAll(root).map((node) => {
      const holder = node.parent();
      const name = node.field("name") ?? holder?.field("name") ?? holder?.field("key") ?? holder?.field("left");
      return { name: (name?.field("property") ?? name)?.text() ?? "", node };
    }),

  // A function's declaration is hoisted, so even a cycle of imports finds it.
  insertions: (_, text) => [
    { at: /^\uFEFF?(#!.*\n)?/.exec(text)?.[0].length ?? 0, text: "// @ts-nocheck\n" },
    {
      at: text.length,
      text: `\n;function __assay() { return __assay.runtime ??= process.getBuiltinModule("module").createRequire("%ASSAY_TOOLS%/lines/")("./runtime.cjs")("%ASSAY_LINES%"); }\n`,
    },
  ],

  crash:
    /\b(TypeError|ReferenceError|SyntaxError)\b|Maximum call stack|Cannot read propert|is not (a function|defined|iterable)/,
  thrown:
    /^(?!(Jest)?Assertion|Error: expect\()\w*(Error|Exception)\b|unwanted (exception|rejection)|not\W+(to\W*)?throw/i,
  missingName: /is not (a function|a constructor|defined)|does not provide an export/,
};
