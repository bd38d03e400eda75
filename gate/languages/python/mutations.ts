import { anyKind, kindOf, nodesOfKind, type SyntaxNode } from "../../syntax/nodes.ts";
import { isOutside, operatorOf } from "../parts/expressions.ts";
import {
  ARITHMETIC,
  BOUNDARIES,
  became,
  leftOut,
  type Mutation,
  type Mutations,
  madeWrong,
  opposites,
  respelled,
  shown,
} from "../parts/mutations.ts";
import { grammar } from "./grammar.ts";
import { alternatives, membersOf } from "./members.ts";
import { notLogic } from "./not-logic.ts";

const OPERATORS: Record<string, string> = { ...ARITHMETIC, "//": "*", "**": "*", "<<": ">>", ">>": "<<", "&": "|" };
const OPPOSITES = opposites([
  ["min", "max"],
  ["any", "all"],
  ["floor", "ceil"],
  ["startswith", "endswith"],
]);
/** These give a value of their receiver's type, so the receiver can stand in. */
const REFINING_METHODS = /^([lr]?strip|lower|upper|casefold|title|replace|remove(pre|suf)fix|[lr]just|zfill|copy)$/;
/** The same, of their first argument. */
const REFINING_FUNCTIONS = /^(abs|sorted|reversed|(copy\.)?(deep)?copy)$/;
const LITERALS = ["integer", "float", "string", "concatenated_string", "true", "false"];
const COLLECTIONS = ["list", "tuple", "set", "expression_list"];

const inField = (field: string, ...kinds: string[]) => ({ inside: { field, ...anyKind(...kinds) } });

const conditions = grammar.query({
  rule: {
    pattern: "$CONDITION",
    any: [
      inField("condition", "if_statement", "elif_clause", "while_statement"),
      { inside: { kind: "if_clause" } },
      { inside: { kind: "conditional_expression" }, follows: { regex: "^if$" } },
    ],
  },
  matches: ["if a: b()", "x = 1 if a else 2", "[a for a in b if a]"],
  ignores: ["a and b", "for a in b: pass"],
});

const values = grammar.query({
  rule: {
    pattern: "$VALUE",
    any: [
      { inside: anyKind("return_statement", "yield", "slice", ...COLLECTIONS) },
      { inside: { kind: "conditional_expression" }, not: { follows: { regex: "^if$" } } },
      inField("right", "assignment", "augmented_assignment", "for_statement", "for_in_clause"),
      inField("value", "pair", "named_expression"),
      inField("body", "lambda", "list_comprehension", "set_comprehension", "generator_expression"),
      inField("expression", "interpolation"),
      inField("subject", "match_statement"),
      { inside: { kind: "argument_list" }, not: { regex: "^(self|cls)$" } },
    ],
    not: { inside: { stopBy: { not: anyKind(...COLLECTIONS) }, ...anyKind("delete_statement", "as_pattern_target") } },
  },
  matches: ["def f(): return a", "a = b", "f(a)", "lambda: a"],
  ignores: ["def f(): return", "a: int", "del a, b", "f(self)"],
});

const expressions = grammar.query({
  rule: {
    ...anyKind("boolean_operator", "comparison_operator", "binary_operator", "call", "keyword_argument", ...LITERALS),
    not: { any: [inField("key", "pair"), { inside: anyKind("concatenated_string", "decorator") }] },
  },
  matches: ["f(1)", "a = b + c"],
  ignores: ['x = {"a": b}', "@cached()\ndef f(): pass"],
});

const steps = grammar.query({
  rule: {
    any: [
      anyKind("raise_statement", "continue_statement", "break_statement", "delete_statement"),
      { kind: "return_statement", regex: "^return( None)?$" },
      { kind: "augmented_assignment" },
      {
        kind: "assignment",
        all: [{ has: { field: "left", ...anyKind("attribute", "subscript") } }],
        has: { field: "right", pattern: "$VALUE" },
      },
      { ...anyKind("call", "await", "yield"), inside: { kind: "expression_statement" } },
    ],
  },
  matches: ["save(a)", "def f():\n    if a: return", "n += 1", "a.b = c"],
  ignores: ["a = 1", "a.b: int", "def f(): return a"],
});

const clauses = grammar.query({
  rule: anyKind("case_clause", "except_clause", "with_item"),
  matches: ["with a: pass"],
  ignores: ["if a: pass"],
});

const callees = grammar.query({
  rule: { pattern: "$CALLEE", ...inField("function", "call") },
  matches: ["a.b(c)"],
  ignores: ["a.b"],
});

const functions = grammar.query({
  rule: { kind: "function_definition" },
  matches: ["class A:\n    async def b(self): pass"],
  ignores: ["a()"],
});

const isPart = (node: SyntaxNode): boolean => node.isNamed() && !/^(comment|line_continuation)$/.test(kindOf(node));
const partsOf = (node: SyntaxNode | null | undefined): SyntaxNode[] => node?.children().filter(isPart) ?? [];
const isOn = (id: number): string => `__assay__.on(${id})`;

const callOf = (node: SyntaxNode) => (kindOf(node.parent()) === "argument_list" ? node.parent()?.parent() : null);

function bare(node: SyntaxNode): SyntaxNode {
  const [inner] = kindOf(node) === "parenthesized_expression" ? partsOf(node) : [];
  return inner ? bare(inner) : node;
}

/** Wraps hold no quotes of their own, since they may stand in an f-string. */
const swap = (node: SyntaxNode, broken: string, detail = became(node, broken), about = node): Mutation => ({
  node,
  about,
  detail,
  kind: "value",
  wrap: (id) => [`((${broken}) if ${isOn(id)} else (`, "))"],
});

const wrong = (node: SyntaxNode, detail = madeWrong(node)): Mutation => ({
  node,
  detail,
  kind: "value",
  calls: callees.findAll(node).map((callee) => (callee.field("attribute") ?? callee).text()),
  wrap: (id) => [`(__assay__.${kindOf(node.parent()) === "argument_list" ? "argument" : "value"}(${id}, (`, ")))"],
});

const withOperator = (node: SyntaxNode, sign: SyntaxNode, other: string | undefined): Mutation[] =>
  other ? [swap(node, respelled(node, sign, other), `${became(sign, other)} in ${shown(node)}`, sign)] : [];

function ofCall(node: SyntaxNode): Mutation[] {
  const callee = node.field("function");
  if (!callee || kindOf(node.parent()) === "expression_statement") return [];
  const [receiver, name] = [callee.field("object"), callee.field("attribute") ?? callee];
  const opposite = OPPOSITES.get(name.text());
  if (opposite) return [swap(node, respelled(node, name, opposite), became(name, opposite), name)];
  const list = node.field("arguments");
  const [first] = kindOf(list) === "argument_list" ? partsOf(list) : [];
  const isRefining = REFINING_FUNCTIONS.test(callee.text()) && !/splat|keyword/.test(kindOf(first));
  const plain = isRefining ? first : REFINING_METHODS.test(name.text()) && receiver;
  return plain ? [swap(node, plain.text(), `${shown(`${name.text()}()`)} was left out`, name)] : [];
}

/** Its callee's default takes over. */
function ofKeyword(node: SyntaxNode): Mutation[] {
  const value = node.field("value");
  if (!value || /^(true|false|none|integer|float)$/.test(kindOf(value))) return [];
  const wrap = (id: number): [string, string] => [`**__assay__.keyword(${id}, `, ")"];
  return [{ node, kind: "value", detail: leftOut(node), wrap }];
}

function ofExpression(node: SyntaxNode): Mutation[] {
  const [left, sign, right] = [node.field("left"), node.field("operator"), node.field("right")];
  switch (kindOf(node)) {
    case "boolean_operator": {
      const without = (clause: SyntaxNode, rest: SyntaxNode): Mutation[] =>
        operatorOf(clause) === operatorOf(node) ? [] : [swap(node, rest.text(), leftOut(clause), clause)];
      return left && right ? [...without(right, left), ...without(left, right)] : [];
    }
    case "comparison_operator":
      return node.children().flatMap((each) => withOperator(node, each, BOUNDARIES[kindOf(each)]));
    case "binary_operator": {
      const isOfSequence = [left, right].some((side) => /string|list|tuple/.test(kindOf(side)));
      return sign && !isOfSequence ? withOperator(node, sign, OPERATORS[sign.text()]) : [];
    }
    case "call":
      return ofCall(node);
    case "keyword_argument":
      return ofKeyword(node);
    case "true":
    case "false":
      // `while True` has no other way to be written, and its body speaks for it.
      return kindOf(node.parent()) === "while_statement"
        ? []
        : [swap(node, kindOf(node) === "true" ? "False" : "True")];
    case "integer":
    case "float": {
      const next = Number(node.text().replaceAll("_", "")) + 1;
      return [Number.isSafeInteger(next) ? wrong(node, became(node, String(next))) : wrong(node)];
    }
    default:
      // A comparison's own mutations cover its text.
      return kindOf(node.parent()) === "comparison_operator" ? [] : [wrong(node)];
  }
}

/** Leaving out each clause of `a or b` has already made it false, so only `True` remains. */
function ofCondition(node: SyntaxNode, isLoop = false): Mutation[] {
  const tried = { or: "False", and: "True" }[operatorOf(node)];
  const constants = ["True", "False"].filter((each) => each !== tried && !(isLoop && each === "True"));
  return constants.filter((each) => each !== node.text()).map((each) => swap(node, each));
}

/** Whether `None` is one answer among others here, and not the lack of one. */
function isTellingNone(holder: SyntaxNode | null): boolean {
  if (kindOf(holder) !== "return_statement") return kindOf(holder) === "assignment";
  const owner = holder?.ancestors().find((each) => kindOf(each) === "function_definition");
  return !!owner && nodesOfKind(owner, ["return_statement"]).some((each) => !/^return( None)?$/.test(each.text()));
}

function ofValue(node: SyntaxNode): Mutation[] {
  const [kind, holder] = [kindOf(node), node.parent()];
  if (kind === "comparison_operator") return ofCondition(node);
  if (kind === "none") return isTellingNone(holder) ? [swap(node, "__assay__.SOMETHING", "`None` became a value")] : [];
  if (kindOf(holder?.child(0)) === "for") return [swap(node, "()", `${shown(node)} was empty`)];
  const hasOwn = /^(conditional_expression|keyword_argument|assignment|lambda|ellipsis|yield)$|splat/.test(kind);
  const isNumber = kind === "unary_operator" && LITERALS.includes(kindOf(node.field("argument")));
  if (hasOwn || isNumber || LITERALS.includes(kind)) return [];
  const isListedName = /^(identifier|attribute)$/.test(kind) && /^(list|set)$/.test(kindOf(holder));
  return [isListedName ? { ...wrong(node), wrap: (id) => [`*__assay__.member(${id}, `, ")"] } : wrong(node)];
}

const ofAlternatives = (literal: SyntaxNode): Mutation[] =>
  membersOf(literal).map(({ text, node, rest }) =>
    swap(literal, rest, `${shown(text)} was left out of ${shown(literal)}`, node),
  );

/** Whether nothing follows a statement in its function, or in one turn of its loop. */
function isLast(statement: SyntaxNode | null, end = /^function_definition$/): boolean {
  const holder = statement?.parent();
  if (!statement || !holder || /^(for|while)_statement$/.test(kindOf(statement))) return false;
  if (kindOf(holder) === "block" && kindOf(statement) !== "case_clause" && statement.nextAll().some(isPart))
    return false;
  if (kindOf(holder) === "try_statement" && partsOf(holder).some((each) => kindOf(each) === "else_clause"))
    return false;
  return end.test(kindOf(holder)) || isLast(holder, end);
}

/** What goes before a statement so that an `if` can stand there, and the indentation that it then has. */
function roomFor(statement: SyntaxNode, lines: string[]): { opening: string; indent: string } | null {
  const isJoined = [statement.prev(), statement.next()].some((each) => kindOf(each) === ";");
  const { line, column } = statement.range().start;
  const indentOf = (row: number): string => /^[ \t]*/.exec(lines[row] ?? "")?.[0] ?? "";
  if (isJoined) return null;
  if (indentOf(line).length === column) return { opening: "", indent: indentOf(line) };
  const indent = `${indentOf(statement.parent()?.parent()?.range().start.line ?? line)} `;
  return { opening: `\n${indent}`, indent };
}

function ofStep(node: SyntaxNode, lines: string[]): Mutation[] {
  const kind = kindOf(node);
  const step = (before: (id: number) => string, after = "", detail = leftOut(node)): Mutation => ({
    node,
    detail,
    kind: "step",
    wrap: (id) => [before(id), after],
  });
  if (/^(call|await|yield)$/.test(kind)) return [step((id) => `${isOn(id)} or (`, ")")];
  const statement = kind.endsWith("assignment") ? node.parent() : node;
  const room = statement && kindOf(statement).endsWith("_statement") && roomFor(statement, lines);
  if (!room || (kind === "return_statement" && isLast(node))) return [];
  const { opening, indent } = room;
  const skip = step((id) => `${opening}if not ${isOn(id)}: `);
  if (kind === "continue_statement") {
    const stop = step((id) => `if ${isOn(id)}: break\n${indent}`, "", became(node, "break"));
    return [...(opening ? [] : [stop]), ...(isLast(node, /^(for|while)_statement$/) ? [] : [skip])];
  }
  const sign = kind === "augmented_assignment" && node.field("operator");
  if (!sign) return [skip];
  // A counter that stands still makes an endless loop, which shows nothing.
  if (kindOf(node.field("right")) === "integer") return [];
  const afresh = (id: number): string => `${opening}if ${isOn(id)}: ${respelled(node, sign, "=")}\n${indent}else: `;
  return [step(afresh, "", `${became(sign, "=")} in ${shown(node)}`)];
}

function ofClause(node: SyntaxNode): Mutation[] {
  const parts = partsOf(node);
  const [first] = parts;
  if (!first) return [];
  if (kindOf(node) === "with_item") {
    const isPlain = !/^(as_pattern|tuple|parenthesized_expression)$/.test(kindOf(first));
    return isPlain ? [swap(first, "__assay__", `${shown(`with ${first.text()}`)} was left out`)] : [];
  }
  if (kindOf(node) === "except_clause") {
    const [caught] = kindOf(first) === "as_pattern" ? partsOf(first) : [first];
    if (!caught || kindOf(caught) === "block") return [];
    const types = kindOf(caught) === "tuple" ? partsOf(caught) : [caught];
    return types
      .filter((type) => kindOf(type) !== "list_splat")
      .map((type) => swap(type, "__assay__.NeverRaised", `${shown(type)} was not caught`));
  }
  const pattern = parts.findLast((each) => kindOf(each) === "case_pattern");
  if (!pattern || node.field("guard") || kindOf(pattern.next()) === ",") return [];
  const detail = `${shown(`case ${pattern.text()}`)} never matched`;
  return [{ node: pattern, kind: "value", detail, wrap: (id) => ["", ` if not ${isOn(id)}`] }];
}

/** It is kept among the built-in names, so a module gains no name. */
const LOAD_RUNTIME =
  'hasattr(__import__("builtins"), "__assay__") or __import__("builtins").exec(' +
  '__import__("importlib.machinery").machinery.SourceFileLoader("", "").get_data("%ASSAY_TOOLS%/lines/runtime.py"), ' +
  '{"__name__": "assay", "__package__": "", "FOLDER": "%ASSAY_LINES%"})\n';

const FAULTS = [
  "(Type|Attribute|Name|UnboundLocal|Recursion|Index|Key|Lookup|ZeroDivision|Memory|Import|ModuleNotFound|Syntax)Error\\b",
  "StopIteration\\b",
  "ValueError: (invalid literal|could not convert|not enough values|too many values|invalid mode)",
];

export const mutations: Mutations = {
  of(root, isWanted) {
    const counts = isOutside(notLogic.findAll(root));
    // The grammar reads `[*a.b()]` as a call of `*a.b`.
    const isStarred = (node: SyntaxNode): boolean => node.text().startsWith("*");
    // The call decides, since the arguments of `strip` and `isinstance` get no wrong values.
    const members = alternatives
      .findAll(root)
      .filter((node) => isWanted(node) && counts(callOf(node) ?? node))
      .flatMap(ofAlternatives);
    const leftOutItems = new Set(members.map(({ about }) => about?.id()));
    const isLogic = (node: SyntaxNode): boolean =>
      isWanted(node) && isPart(node) && !isStarred(node) && counts(node) && !leftOutItems.has(node.id());
    const lines = ("\n".repeat(root.range().start.line) + root.text()).split("\n");
    return [
      ...members,
      ...expressions.findAll(root).filter(isLogic).flatMap(ofExpression),
      ...conditions
        .findAll(root)
        .filter(isLogic)
        .flatMap((node) => ofCondition(bare(node), kindOf(node.parent()) === "while_statement")),
      ...values.findAll(root).filter(isLogic).map(bare).flatMap(ofValue),
      ...clauses.findAll(root).filter(isLogic).flatMap(ofClause),
      ...steps
        .findAll(root)
        .filter(isLogic)
        .flatMap((node) => ofStep(node, lines)),
    ];
  },

  functions: (root) => functions.findAll(root).map((node) => ({ name: node.field("name")?.text() ?? "", node })),

  // A docstring and imports from `__future__` have to come first.
  insertions(root) {
    const isPreamble = (node: SyntaxNode): boolean =>
      kindOf(node) === "future_import_statement" ||
      (kindOf(node) === "expression_statement" && partsOf(node).every((each) => /string$/.test(kindOf(bare(each)))));
    const first = partsOf(root).find((node) => !isPreamble(node));
    return first ? [{ at: first.range().start.index, text: LOAD_RUNTIME }] : [];
  },

  // pytest lists a chain of exceptions, and an assertion anywhere in it is a test's verdict.
  crash: new RegExp(`^(?!(.*\\n)*(assert |AssertionError|Failed: ))(.*\\n)*(${FAULTS.join("|")})`),
  thrown: /^(?!AssertionError|Failed\b)([\w<>]+\.)*_*[A-Z]\w*(:|\n|$)/,
  missingName:
    /\b(Import|ModuleNotFound|Name)Error\b|(?<!'NoneType' object) has no attribute|does not have the attribute|unexpected keyword argument|positional arguments? but/,
};
