import { anyKind, kindOf, nodesOfKind, type SyntaxNode } from "../../syntax/nodes.ts";
import {
  around,
  bare,
  COMPARISON,
  constantsFor,
  isOutside,
  operatorOf,
  partsOf,
  wrapsFor,
} from "../parts/expressions.ts";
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

const METHODS = ["method_declaration", "constructor_declaration", "compact_constructor_declaration"];
const BODIES = [...METHODS, "lambda_expression", "class_body", "static_initializer"];
const INTEGERS = ["decimal", "hex", "octal", "binary"].map((base) => `${base}_integer_literal`);
const LITERALS = [
  ...INTEGERS,
  "decimal_floating_point_literal",
  "character_literal",
  "string_literal",
  "true",
  "false",
];
const NOT_LOGIC = /^((marker_)?annotation|annotation_type_declaration|assert_statement|switch_label)$/;
/** These take their type from where they stand, or have mutations of their own. */
const NOT_A_VALUE = /^(lambda_expression|method_reference|array_initializer|(switch|ternary|assignment)_expression)$/;
const PRIMITIVE = /^(boolean|byte|char|short|int|long|float|double)$/;
const NARROW = /^(byte|char|short)\b/;

const plumbing = grammar.query({
  rule: {
    any: [
      {
        kind: "expression_statement",
        regex: String.raw`^(?i)(this\.)?_?(log|logger)\s*\.\s*(trace|debug|info|warn|error|fine|severe|log|at)|^\w+\.printStackTrace\(\)`,
      },
      { kind: "if_statement", regex: String.raw`^if\s*\(\w+\.is(Trace|Debug|Info|Warn|Error)Enabled\(\)\)` },
      { kind: "field_declaration", regex: String.raw`\bserialVersionUID\b|\bLog(ger)?\s+\w+\s*=` },
      {
        kind: "argument_list",
        any: [
          { inside: { kind: "object_creation_expression", has: { field: "type", regex: "(Exception|Error)$" } } },
          { inside: { inside: { kind: "throw_statement" } } },
          {
            regex: String.raw`^\([^"]*(\d|(size|length)(\(\))?)\)$`,
            inside: { kind: "object_creation_expression", has: { field: "type", regex: "^(ArrayList|Hash|StringBu)" } },
          },
        ],
      },
      {
        kind: "string_literal",
        inside: { kind: "argument_list", inside: { has: { field: "name", regex: "^(requireNonNull|check[A-Z].*)$" } } },
      },
    ],
  },
  matches: ['class A { void f() { LOG.warn("a"); } }', 'class A { void f() { throw bad("a"); } }'],
  ignores: ["class A { void f() { log.add(a); } }", "class A { Object a = new Date(0); }"],
});

const conditions = grammar.query({
  rule: {
    pattern: "$CONDITION",
    inside: {
      field: "condition",
      ...anyKind("if_statement", "while_statement", "do_statement", "for_statement", "ternary_expression"),
    },
  },
  matches: ["class A { void f() { if (a) b(); } }"],
  ignores: ["class A { void f() { for (;;) {} } }"],
});

const expressions = grammar.query({
  rule: anyKind("binary_expression", ...LITERALS),
  matches: ["class A { int a = b + c; }"],
  ignores: ["class A { int a = b; }"],
});

const values = grammar.query({
  rule: {
    pattern: "$VALUE",
    any: [
      { inside: anyKind("return_statement", "yield_statement", "array_initializer") },
      { inside: { field: "value", ...anyKind("variable_declarator", "enhanced_for_statement", "resource") } },
      { inside: { field: "right", kind: "assignment_expression" } },
      { inside: { field: "consequence", kind: "ternary_expression" } },
      { inside: { field: "alternative", kind: "ternary_expression" } },
      { inside: { kind: "argument_list", inside: anyKind("explicit_constructor_invocation", "enum_constant") } },
      { inside: { kind: "parenthesized_expression", inside: { kind: "switch_expression" } } },
      {
        inside: { field: "body", kind: "lambda_expression" },
        // These may stand where no value is wanted.
        not: anyKind("block", "method_invocation", "update_expression", "object_creation_expression"),
      },
    ],
    not: anyKind("line_comment", "block_comment"),
  },
  matches: ["class A { int f() { return a; } }", "class A { int a = b; }"],
  ignores: ["class A { int a; }", "class A { void f() { g(() -> h()); } }"],
});

const statements = grammar.query({
  rule: anyKind(...["expression", "throw", "return", "break", "continue"].map((name) => `${name}_statement`)),
  matches: ["class A { void f() { g(); } }"],
  ignores: ["class A { void f() {} }"],
});

const labels = grammar.query({
  rule: { inside: { kind: "switch_label" }, ...anyKind(...LITERALS, "identifier", "field_access") },
  matches: ["class A { void f() { switch (a) { case 1: } } }"],
  ignores: ["class A { void f() { switch (a) { default: } } }"],
});

const bindings = grammar.query({
  rule: {
    any: [
      { kind: "assignment_expression" },
      {
        kind: "instanceof_expression",
        any: [{ has: { field: "name", kind: "identifier" } }, { has: { kind: "record_pattern" } }],
      },
    ],
  },
  matches: ["class A { boolean a = b instanceof C c; }"],
  ignores: ["class A { boolean a = b instanceof C; }"],
});

const { holdsFunction, valued, step } = wrapsFor(BODIES);
/** The compiler follows which names it binds, so it has to stay on the path that it was on. */
const binds = (node: SyntaxNode): boolean => bindings.findAll(node).length > 0;

/** It may be a `case` label or an annotation's value somewhere, so it has to stay a constant. */
function isInConstant(node: SyntaxNode): boolean {
  const declarator = around(node, ["variable_declarator", ...BODIES]);
  const declaration = kindOf(declarator) === "variable_declarator" ? declarator?.parent() : undefined;
  if (!declarator || !declaration) return false;
  const [type = "", modifiers = ""] = [declaration.field("type")?.text(), partsOf(declaration)[0]?.text()];
  const isFinal = kindOf(declaration) === "constant_declaration" || /\bfinal\b/.test(modifiers);
  const isNamedSo = kindOf(declaration) !== "local_variable_declaration" || /^[A-Z]/.test(declarator.text());
  const isComputed = nodesOfKind(declarator, ["method_invocation", "object_creation_expression", "array_initializer"]);
  return isFinal && isNamedSo && (PRIMITIVE.test(type) || type === "String") && isComputed.length === 0;
}

/** A constant int fits a narrower type by itself, and any other needs a cast. */
function castFor(node: SyntaxNode): string {
  const holder = node
    .ancestors()
    .find((each) => !/^(array_initializer|(ternary|parenthesized)_expression)$/.test(kindOf(each)));
  const isCondition = [node, ...node.ancestors()].some(
    (each) => kindOf(each.parent()) === "ternary_expression" && conditions.fits(each),
  );
  const type = isCondition || !holder ? undefined : typeWantedBy(holder);
  const isElement = kindOf(node.parent()) === "array_initializer" || kindOf(holder?.field("left")) === "array_access";
  const isConstantLike = /^-?([\d']|[\w.]*[A-Z][A-Z\d_]*$)/.test(node.text());
  const isScalar = isElement || !type?.includes("[");
  return type && isScalar && isConstantLike && NARROW.test(type) ? `(${type.match(NARROW)?.[0]}) ` : "";
}

function typeWantedBy(holder: SyntaxNode): string | undefined {
  const typeOf = (declarator?: SyntaxNode) =>
    declarator &&
    `${(declarator.field("type") ?? declarator.parent()?.field("type"))?.text()}${declarator.field("dimensions")?.text() ?? ""}`;
  if (kindOf(holder) === "return_statement") return typeOf(around(holder, BODIES));
  if (/^(variable_declarator|array_creation_expression)$/.test(kindOf(holder))) return typeOf(holder);
  if (operatorOf(holder) !== "=") return undefined;
  const name = holder
    .field("left")
    ?.text()
    .match(/^(?:this\.)?([\w$]+)(\[.*)?$/)?.[1];
  const scopes = holder.ancestors().filter((each) => BODIES.includes(kindOf(each)));
  const declares = (each: SyntaxNode): boolean => each.field("name")?.text() === name;
  for (const scope of scopes) {
    const declared = nodesOfKind(scope, ["variable_declarator", "formal_parameter"]).find(declares);
    if (declared) return typeOf(declared);
  }
  return undefined;
}

function forced(node: SyntaxNode, to: boolean, detail = became(node, String(to))): Mutation {
  const [on, operator] = to ? ["AssayLines.on", "||"] : ["!AssayLines.on", "&&"];
  return valued(node, detail, (id) =>
    binds(node) ? ["((", `) ${operator} ${on}(${id}))`] : [`(${on}(${id}) ${operator} (`, "))"],
  );
}

const wrong = (node: SyntaxNode, detail = madeWrong(node)): Mutation => ({
  ...valued(node, detail, (id) => [`${castFor(node)}AssayLines.value(${id}, `, ")"]),
  calls: nodesOfKind(node, ["method_invocation"]).map((call) => call.field("name")?.text() ?? ""),
});

const skip = (node: SyntaxNode): Mutation => step(node, leftOut(node), (id) => [`{ if (!AssayLines.on(${id})) `, " }"]);

function ofBinary(node: SyntaxNode): Mutation[] {
  const [sign, operator] = [node.field("operator"), operatorOf(node)];
  if (operator === "&&" || operator === "||") {
    const clauses = partsOf(node).filter(
      (each) => operatorOf(each) !== operator && !binds(each) && !isInConstant(each),
    );
    return clauses.toReversed().map((clause) => forced(clause, operator === "&&", leftOut(clause)));
  }
  const isSum =
    !/["']/.test(node.text()) && partsOf(node).some((each) => /^\d|\.(length|size)(\(\))?$/.test(each.text()));
  const other = BOUNDARIES[operator] ?? (operator === "+" && !isSum ? undefined : ARITHMETIC[operator]);
  if (!sign || !other) return [];
  const detail = `${became(sign, other)} in ${shown(node)}`;
  if (isInConstant(node)) return [{ node: sign, kind: "value", detail, replacement: other }];
  const broken = respelled(node, sign, other);
  return [valued(node, detail, (id) => [`(AssayLines.on(${id}) ? (${broken}) : (`, "))"], sign)];
}

function ofLiteral(literal: SyntaxNode): Mutation[] {
  const holder = literal.parent();
  const node = holder && kindOf(holder) === "unary_expression" && operatorOf(holder) === "-" ? holder : literal;
  const text = node.text();
  // `while (true)` tells the compiler that the loop does not end there.
  if (conditions.fits(node) || (holder && conditions.fits(holder) && kindOf(holder) === "parenthesized_expression"))
    return [];
  const isBoolean = text === "true" || text === "false";
  const other = isBoolean ? String(text !== "true") : /^-?(0|[1-9]\d{0,8})$/.test(text) && String(Number(text) + 1);
  const detail = other ? became(node, other) : madeWrong(node);
  if (!isInConstant(node)) return [wrong(node, detail)];
  const replacement = other || (text.startsWith('"') ? `"~" + ${text}` : `(${text} + 1)`);
  return [{ node, kind: "value", detail, replacement }];
}

function ofCondition(node: SyntaxNode, isLoop = false): Mutation[] {
  if (LITERALS.includes(kindOf(node)) || isInConstant(node)) return [];
  const operator = operatorOf(node);
  if (binds(node)) return [forced(node, operator === "||" || operator === "!")];
  return constantsFor(node, isLoop).map((to) => forced(node, to));
}

function ofValue(node: SyntaxNode): Mutation[] {
  const kind = kindOf(node);
  const isLiteral = LITERALS.includes(kindOf(operatorOf(node) === "-" ? node.field("operand") : node));
  if (isLiteral || NOT_A_VALUE.test(kind) || isInConstant(node)) return [];
  if (COMPARISON.test(operatorOf(node)) || kind === "instanceof_expression") return ofCondition(node);
  const isBlank =
    kind === "null_literal" || /^new ([\w.]+(<.*>)?\(\)|(ArrayList|Hash|StringBu)[^(]*\(\d+\))$/.test(node.text());
  if (isBlank && /^(variable_declarator|argument_list)$/.test(kindOf(node.parent()))) return [];
  return kind === "object_creation_expression" && holdsFunction(node) ? [] : [wrong(node)];
}

/** Leaving it out must not open a path on which a variable has no value, or a method no result. */
function mayFallThrough(jump: SyntaxNode): boolean {
  const guard = kindOf(jump.parent()) === "block" ? jump.parent()?.parent() : jump.parent();
  const condition = kindOf(guard) === "if_statement" && !guard?.field("alternative") && guard?.field("condition");
  return !!condition && !binds(condition) && blanksAround(jump).every((name) => !guard?.text().includes(`${name} =`));
}

/** The names that may still lack a value, or may get only one. */
function blanksAround(node: SyntaxNode): string[] {
  const method = around(node, METHODS);
  const isSettingUp =
    kindOf(
      around(
        node,
        BODIES.filter((kind) => kind !== "lambda_expression"),
      ),
    ) !== "method_declaration";
  const scope = isSettingUp ? around(node, ["class_body", "enum_body"]) : method;
  const declarators = scope ? nodesOfKind(scope, ["variable_declarator"]) : [];
  return declarators.filter((each) => !each.field("value")).map((each) => each.field("name")?.text() ?? "");
}

function ofThrow(node: SyntaxNode): Mutation {
  if (mayFallThrough(node)) return skip(node);
  const isInValue = node.ancestors().some(isSwitchValue);
  const type = isInValue ? undefined : around(node, BODIES)?.field("type")?.text();
  const result = { void: "", boolean: "false" }[type ?? ""] ?? (PRIMITIVE.test(type ?? "") ? "0" : "null");
  const instead = type ? `return ${result};` : "throw new java.lang.Error();";
  const detail = type ? leftOut(node) : `${shown(node)} threw something else`;
  return step(node, detail, (id) => [`{ if (AssayLines.on(${id})) ${instead} `, " }"]);
}

const isSwitchValue = (node: SyntaxNode | null | undefined): boolean =>
  kindOf(node) === "switch_expression" &&
  !/^(block|constructor_body|switch_block_statement_group|(labeled|if|for|enhanced_for|while)_statement)$/.test(
    kindOf(node?.parent()),
  );

function ofStatement(node: SyntaxNode): Mutation[] {
  const [inner] = partsOf(node);
  switch (kindOf(node)) {
    case "throw_statement":
      return [ofThrow(node)];
    case "expression_statement": {
      if (!inner) return [];
      if (kindOf(node.parent()) === "switch_rule" && isSwitchValue(node.parent()?.parent()?.parent()))
        return ofValue(inner);
      if (!binds(node)) return [skip(node)];
      const target = inner
        .field("left")
        ?.text()
        .replace(/^this\./, "");
      const isReset = kindOf(inner.field("right")) === "null_literal";
      return target && isReset && !blanksAround(node).includes(target) ? [skip(node)] : [];
    }
    case "return_statement":
      return (!inner || kindOf(inner) === "null_literal") && mayFallThrough(node) ? [skip(node)] : [];
    default:
      return mayFallThrough(node) ? [skip(node)] : [];
  }
}

function ofLabel(label: SyntaxNode): Mutation[] {
  const [subject] = partsOf(around(label, ["switch_expression"])?.field("condition"));
  const code = `${kindOf(label) === "character_literal" ? "(int) " : ""}${label.text()}`;
  const given = kindOf(label) === "identifier" ? `"${code}"` : `"=" + ${code}`;
  const detail = `${shown(`case ${label.text()}`)} did not match`;
  return subject ? [valued(subject, detail, (id) => [`AssayLines.label(${id}, `, `, ${given})`], label)] : [];
}

export const mutations: Mutations = {
  of(root, isWanted) {
    const counts = isOutside(plumbing.findAll(root), NOT_LOGIC);
    const isLogic = (node: SyntaxNode): boolean => isWanted(node) && counts(node);
    const isLoop = (node: SyntaxNode): boolean => /^(while|do|for)_/.test(kindOf(node.parent()));
    return [
      ...expressions
        .findAll(root)
        .filter(isLogic)
        .flatMap((node) => (kindOf(node) === "binary_expression" ? ofBinary(node) : ofLiteral(node))),
      ...conditions
        .findAll(root)
        .filter(isLogic)
        .flatMap((node) => ofCondition(bare(node), isLoop(node))),
      ...values.findAll(root).filter(isLogic).map(bare).flatMap(ofValue),
      ...labels.findAll(root).filter(isWanted).flatMap(ofLabel),
      ...statements.findAll(root).filter(isLogic).flatMap(ofStatement),
    ];
  },

  functions: (root) => nodesOfKind(root, METHODS).map((node) => ({ name: node.field("name")?.text() ?? "", node })),

  // The driver puts the runtime beside the file.
  insertions: () => [],

  // Surefire gives an exception's message without its class, unless it has none.
  crash:
    /^java\.lang\.((NullPointer|ClassCast|\w*IndexOutOfBounds|Arithmetic|NegativeArraySize)Exception|(StackOverflow|OutOfMemory|NoClassDefFound|ExceptionInInitializer)Error)|^(\S+: )?(test|\S+\)|execution) timed out after |^\S+ThreadTimeoutException|^Cannot (invoke|read|load|store|assign) |^Index -?\d+ out of bounds|^class \S+ cannot be cast/,
  thrown: /unexpected exception|^(?![\s\S]*(expect|assert|wanted))/i,
  missingName: /cannot find symbol|NoSuch(Method|Field)|ClassNotFound/,
};
