import type { SyntaxNode } from "../../syntax/nodes.ts";
import { kindOf } from "../../syntax/nodes.ts";
import { operatorOf } from "../parts/expressions.ts";
import {
  ARITHMETIC,
  BOUNDARIES,
  became,
  leftOut,
  type Mutation,
  type Mutations,
  respelled,
  shown,
} from "../parts/mutations.ts";
import { grammar } from "./grammar.ts";
import { markupMutations } from "./markup-mutations.ts";
import { regexMutations } from "./regex-mutations.ts";
import { bare, FUNCTIONS, functions, holdsFunction, insertions, skip, swap, wrong } from "./wraps.ts";

const DEFINITIONS = new Set([...FUNCTIONS, "class"]);
const NOT_LOGIC = /^(import_statement|decorator|(enum|interface|ambient)_declaration)$|type(_|$)/;
const CHAINS = ["member_expression", "subscript_expression", "call_expression"];
/** These have mutations of their own, or no other value of their type. */
const LITERAL = /^(number|string|template_string|regex|true|false|null|undefined|this|ternary_expression|jsx_\w+)$/;
/** What would be put in such a container is the logic. */
const EMPTY_CONTAINER = /^(\{\s*\}|new (Weak)?(Map|Set)(<.*>)?\(\)|Object\.create\(null\))$/;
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
      {
        kind: "call_expression",
        has: { field: "function", regex: "^(require|import|createRequire|Symbol(\\.for)?)$" },
      },
      {
        any: [{ kind: "member_expression" }, { kind: "await_expression" }],
        regex: String.raw`^(require|await import)\([^()]*\)[.\w]*$`,
      },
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

const EXPORTING = { kind: "assignment_expression", has: { field: "left", regex: String.raw`^(module\.)?exports\b` } };

const values = grammar.query({
  rule: {
    pattern: "$VALUE",
    any: [
      { inside: { kind: "return_statement" } },
      { inside: { kind: "arrow_function", field: "body" }, not: { kind: "statement_block" } },
      // Variables, properties, fields, parameters' defaults, `case` and `export default`, however a grammar names them.
      {
        inside: {
          field: "value",
          pattern: "$HOLDER",
          not: { any: [{ kind: "pair_pattern" }, { kind: "switch_statement" }] },
        },
      },
      {
        inside: {
          field: "right",
          any: [
            "augmented_assignment_expression",
            "assignment_pattern",
            "object_assignment_pattern",
            "for_in_statement",
          ].map((kind) => ({ kind })),
        },
      },
      { inside: { kind: "parenthesized_expression", inside: { kind: "switch_statement" } } },
      { inside: { kind: "yield_expression" } },
      { inside: { kind: "arguments", inside: { kind: "call_expression", inside: { kind: "expression_statement" } } } },
      { kind: "binary_expression", inside: { kind: "arguments" } },
      {
        inside: {
          field: "right",
          kind: "assignment_expression",
          not: { has: { field: "left", regex: String.raw`^(module\.)?exports$` } },
        },
      },
      { inside: { kind: "ternary_expression", field: "consequence" } },
      { inside: { kind: "ternary_expression", field: "alternative" } },
      { inside: { kind: "array" } },
      { inside: { kind: "template_substitution" } },
    ],
    not: {
      any: [
        { kind: "comment" },
        { kind: "spread_element" },
        // To export a name is like importing it.
        {
          kind: "identifier",
          inside: {
            any: [
              { kind: "export_statement" },
              EXPORTING,
              { kind: "pair", inside: { kind: "object", inside: EXPORTING } },
            ],
          },
        },
      ],
    },
  },
  matches: [
    "function f() { return a; }",
    "const a = b;",
    "a.b = c;",
    "x = () => y;",
    "class A { b = c; }",
    "export default a();",
    "save(a);",
  ],
  ignores: ["module.exports = { a: b };", "exports.a = a;", "export default a;", "function f() { return; }", "let a;"],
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
            {
              has: {
                kind: "assignment_expression",
                not: { has: { field: "right", regex: String.raw`^(null|undefined|this|\{\})$` } },
              },
            },
            { regex: String.raw`^(super\s*\(|(namespace|module)\s+\w)` },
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
    any: ["binary_expression", "call_expression", "number", "string", "template_string", "regex", "true", "false"].map(
      (kind) => ({
        kind,
      }),
    ),
    not: {
      any: [
        { inside: { kind: "pair", field: "key" } },
        { inside: { field: "name", pattern: "$HOLDER" } },
        { inside: { field: "property", pattern: "$HOLDER" } },
        { inside: { field: "source", kind: "export_statement" } },
        { inside: { field: "alias", kind: "export_specifier" } },
        { inside: { kind: "pair_pattern" } },
        { kind: "template_string", inside: { kind: "call_expression" } },
        { kind: "string", inside: { kind: "expression_statement" } },
      ],
    },
  },
  matches: ["f(1);", "a = b + c;"],
  ignores: ['export * from "a";', 'x = { "a": b };', '"use strict";'],
});

const optionalLinks = grammar.query({
  rule: { any: CHAINS.map((kind) => ({ kind })), has: { regex: String.raw`^\?\.$` } },
  matches: ["a?.b;", "a?.[0];", "a.b?.();"],
  ignores: ["a.b;", "a ? .5 : 1;"],
});

const spreads = grammar.query({
  rule: { pattern: "$SPREAD", inside: { kind: "spread_element" }, not: { kind: "comment" } },
  matches: ["x = { ...a };", "f(...a);"],
  ignores: ["const [...a] = b;"],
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
      return regexMutations(node);
    case "number": {
      const next = Number(node.text().replaceAll("_", "")) + 1;
      return [Number.isFinite(next) ? swap(node, String(next)) : wrong(node)];
    }
    default:
      // A comparison's own mutations cover its text, and markup has its own.
      return EQUALITIES.has(operatorOf(node.parent())) || kindOf(node.parent()) === "jsx_attribute"
        ? []
        : [wrong(node)];
  }
}

/** The whole chain is swapped, since brackets around a part of it would end its short cut. */
function ofOptionalLink(link: SyntaxNode): Mutation[] {
  const sign = link.children().find((child) => child.text() === "?.");
  let chain = link;
  for (let outer = chain.parent(); outer && continues(outer, chain); outer = chain.parent()) chain = outer;
  if (!sign || operatorOf(chain.parent()) === "delete") return [];
  const plain = kindOf(link) === "member_expression" ? "." : "";
  return [swap(chain, respelled(chain, sign, plain), `\`?.\` was left out of ${shown(link)}`, sign)];
}

const continues = (outer: SyntaxNode, inner: SyntaxNode): boolean =>
  [...CHAINS, "non_null_expression"].includes(kindOf(outer)) && outer.child(0)?.id() === inner.id();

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
  const hasOwn = LITERAL.test(kind) || EMPTY_CONTAINER.test(node.text());
  const isNamespace = (kind === "object" || kind === "array") && holdsFunction(node);
  return hasOwn || isNamespace || DEFINITIONS.has(kind) || kindOf(node.parent()) === "extends_clause"
    ? []
    : [wrong(node)];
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
      ...optionalLinks.findAll(root).filter(isLogic).flatMap(ofOptionalLink),
      ...spreads
        .findAll(root)
        .filter(isLogic)
        .map((node) => swap(node, "[]", leftOut(node.parent() ?? node))),
      ...markupMutations(root, isLogic),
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

  insertions,

  crash:
    /^(TypeError|ReferenceError|SyntaxError)\b|Maximum call stack|Assay ended an endless loop|Cannot read propert|is not (a function|defined|iterable)/m,
  thrown:
    /^(?!(Jest)?Assertion|Error: expect\()\w*(Error|Exception)\b|unwanted (exception|rejection)|not\W+(to\W*)?throw/i,
  missingName: /is not (a function|a constructor|defined)|does not provide an export|Export named .* not found/,
};
