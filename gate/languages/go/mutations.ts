import { anyKind, kindOf, type SyntaxNode } from "../../syntax/nodes.ts";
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

const FUNCTIONS = ["function_declaration", "method_declaration", "func_literal"];
const NUMBERS = ["int_literal", "float_literal", "rune_literal"];
const STRINGS = ["interpreted_string_literal", "raw_string_literal"];
const LITERALS = [...NUMBERS, ...STRINGS, "true", "false"];
const NOT_LOGIC = /^(import_declaration|type_declaration|array_type|struct_type)$/;
const REPEATABLE = /^(return|assignment|expression|send|defer|go)_statement$/;
/** A table would otherwise be copied once for each of its values. */
const LONGEST_COPY = 1000;
const ERROR_NAME = /^err|Err(or)?$/;
const ZERO = /^(nil|0|""|false|[\w.]+\{\})$/;
const EMPTY = /^(new\(|make\((map|chan)\b|make\(.*, 0\b|[^{]+\{\}$)/;
const PURE_CALLEE = /^(len|cap|make|min|max|string|byte|rune|u?int\d*|float\d+|(strings|strconv|math|utf8)\.\w+)$/;

const plumbing = grammar.query({
  rule: {
    any: [
      {
        kind: "expression_statement",
        regex: String.raw`^(\w+\.)*([skg]?log|[lL]ogger|logrus)(\(\))?\.(Print|Debug|Info|Warn|Error|Trace|With|V\()`,
      },
      {
        kind: "argument_list",
        inside: {
          kind: "call_expression",
          has: { field: "function", regex: String.raw`^(panic|fmt\.Errorf|errors\.(New|Errorf|Wrapf?)|\w+\.Grow)$` },
        },
      },
      {
        pattern: "$CAPACITY",
        inside: { kind: "argument_list", inside: { kind: "call_expression", regex: String.raw`^make\(` } },
        any: [{ nthChild: 3 }, { follows: { kind: "map_type", stopBy: "end" } }],
      },
    ],
  },
  matches: ['func f() { log.Printf("a") }', 'var e = errors.New("a")', "var a = make([]int, 0, 8)"],
  ignores: ["func f() { log.Fatal(a) }", "var a = make([]int, 8)"],
});

const conditions = grammar.query({
  rule: {
    pattern: "$CONDITION",
    any: [
      { inside: { field: "condition", ...anyKind("if_statement", "for_clause") } },
      { inside: { kind: "for_statement" }, not: anyKind("for_clause", "range_clause", "block", "comment") },
    ],
  },
  matches: ["func f() { if a { b() } }", "func f() { for a < b { c() } }"],
  ignores: ["func f() { for range a { b() } }"],
});

const expressions = grammar.query({
  rule: anyKind("binary_expression", ...LITERALS),
  matches: ["var a = b + c", 'var a = "b"'],
  ignores: ["var a = b"],
});

const values = grammar.query({
  rule: {
    pattern: "$VALUE",
    any: [
      { inside: { kind: "range_clause", field: "right" } },
      { inside: { kind: "expression_switch_statement", field: "value" } },
      { inside: { kind: "literal_element", not: { precedes: { regex: "^:$" } } }, not: { kind: "literal_value" } },
    ],
  },
  matches: ["var a = T{b: c}", "func f() { for range a {} }"],
  ignores: ["var a = T{}"],
});

const statements = grammar.query({
  rule: anyKind(
    ...["return", "assignment", "expression", "send", "defer", "go", "inc", "dec", "break", "continue", "goto"].map(
      (name) => `${name}_statement`,
    ),
    "short_var_declaration",
    "var_spec",
    "expression_case",
  ),
  matches: ["func f() { a++ }", "var a = 1"],
  ignores: ["func f() {}"],
});

const calls = grammar.query({ rule: { kind: "call_expression" }, matches: ["var a = b()"], ignores: ["var a = b"] });
const functions = grammar.query({ rule: anyKind(...FUNCTIONS), matches: ["func f() {}"], ignores: ["var a = b()"] });

const { holdsFunction, valued, step } = wrapsFor(FUNCTIONS);
const calleesIn = (node: SyntaxNode): SyntaxNode[] =>
  calls.findAll(node).flatMap((each) => each.field("function") ?? []);
const isPure = (node: SyntaxNode): boolean =>
  !node.text().includes("<-") && calleesIn(node).every((callee) => PURE_CALLEE.test(callee.text()));
const isConstant = (node: SyntaxNode): boolean => node.ancestors().some((each) => kindOf(each) === "const_spec");

/** Only there can one statement become several. The head of an `if`, a `for` or a `select`'s case takes just one. */
const standsInBlock = (node: SyntaxNode): boolean =>
  /^(block|statement_list|\w+_case|labeled_statement)$/.test(kindOf(node.parent())) &&
  node.parent()?.field("communication")?.id() !== node.id();

/** The `if` whose own block holds this statement. */
function guardOf(node: SyntaxNode): SyntaxNode | undefined {
  const holder = node.ancestors().find((each) => !/^(block|statement_list)$/.test(kindOf(each)));
  return kindOf(holder) === "if_statement" ? holder : undefined;
}

function resultTypesAround(node: SyntaxNode): string[] {
  const result = around(node, FUNCTIONS)?.field("result");
  if (kindOf(result) !== "parameter_list") return result ? [result.text()] : [];
  return partsOf(result).flatMap((each) =>
    Array(Math.max(1, partsOf(each).length - 1)).fill(each.field("type")?.text()),
  );
}

/** A comparison is an untyped bool, so it goes with a named bool type too. */
const forced = (node: SyntaxNode, to: boolean, detail = became(node, String(to))): Mutation =>
  valued(node, detail, (id) => [`(assayOn(${id}) == ${to} ${to ? "||" : "&&"} (`, "))"]);

const withCalls = (mutation: Mutation, source: SyntaxNode): Mutation => ({
  ...mutation,
  calls: calleesIn(source).map((callee) => (callee.field("field") ?? callee).text()),
});

const wrong = (node: SyntaxNode, type?: string): Mutation =>
  withCalls(
    valued(node, madeWrong(node), (id) => [`assayValue${type ? `[${type}]` : ""}(${id}, `, ")"]),
    node,
  );

const skip = (node: SyntaxNode, instead = ""): Mutation =>
  step(node, leftOut(node), (id) => [`if assayOn(${id}) { ${instead} } else { `, " }"]);

/** Go has no conditional expression, so the nearest comparison or statement is written twice. Constants stay untyped. */
function respelling(part: SyntaxNode, spelling: string, detail: string): Mutation[] {
  if (isConstant(part)) return [{ node: part, kind: "value", detail, replacement: spelling }];
  for (const host of part.ancestors()) {
    if (host.text().length > LONGEST_COPY) break;
    const kind = kindOf(host);
    const isCondition = conditions.fits(host) || /^(&&|\|\|)$/.test(operatorOf(host.parent()));
    if (isCondition || COMPARISON.test(operatorOf(host))) {
      const broken = respelled(host, part, spelling);
      return [
        valued(
          host,
          detail,
          (id) => [`(assayOn(${id}) == true && (${broken}) || assayOn(${id}) == false && (`, "))"],
          part,
        ),
      ];
    }
    if (REPEATABLE.test(kind) && standsInBlock(host))
      return [
        valued(host, detail, (id) => [`if assayOn(${id}) { ${respelled(host, part, spelling)} } else { `, " }"], part),
      ];
    if (kind === "short_var_declaration" && standsInBlock(host) && canRunTwice(host)) {
      const again = respelled(host, part, spelling).replace(":=", "=");
      return [valued(host, detail, (id) => ["", `; if assayOn(${id}) { ${again} }`], part)];
    }
    if (/_(statement|declaration|case|clause)$/.test(kind)) break;
  }
  return [];
}

function canRunTwice(declaration: SyntaxNode): boolean {
  const words = new Set(
    declaration
      .field("right")
      ?.text()
      .match(/[\p{L}\p{N}_]+/gu),
  );
  return isPure(declaration) && !partsOf(declaration.field("left")).some((name) => words.has(name.text()));
}

function ofBinary(node: SyntaxNode): Mutation[] {
  const [sign, operator] = [node.field("operator"), operatorOf(node)];
  if (operator === "&&" || operator === "||") {
    const clauses = isConstant(node) ? [] : partsOf(node).filter((clause) => operatorOf(clause) !== operator);
    return clauses.toReversed().map((clause) => forced(clause, operator === "&&", leftOut(clause)));
  }
  const mayJoinText = operator === "+" && !partsOf(node).some((each) => /^(\d|len\()/.test(each.text()));
  const other = BOUNDARIES[operator] ?? (mayJoinText ? undefined : ARITHMETIC[operator]);
  return sign && other ? respelling(sign, other, `${became(sign, other)} in ${shown(node)}`) : [];
}

/** Callers do not look at the values that come with an error, or with a false "ok". */
function isFiller(node: SyntaxNode): boolean {
  const list = node.parent();
  const last = partsOf(list).at(-1);
  if (kindOf(list?.parent()) !== "return_statement" || last?.id() === node.id() || !ZERO.test(node.text()))
    return false;
  return last?.text() === "false" || (resultTypesAround(node).at(-1) === "error" && last?.text() !== "nil");
}

function ofLiteral(node: SyntaxNode): Mutation[] {
  const [kind, text, holder] = [kindOf(node), node.text(), node.parent()];
  const isText = STRINGS.includes(kind);
  const isLabel = kindOf(holder?.parent()) === "expression_case";
  // Another key may be taken, which does not compile.
  const isKey = kindOf(holder) === "literal_element" && holder?.next()?.text() === ":";
  if (isLabel || isKey || isFiller(node) || (isText && COMPARISON.test(operatorOf(holder)))) return [];
  const next = kind === "int_literal" && /^(0|[1-9]\d{0,14})$/.test(text) ? String(Number(text) + 1) : `(${text} + 1)`;
  const other = isText ? `${text[0]}~${text.slice(1)}` : NUMBERS.includes(kind) ? next : String(text !== "true");
  const inPlace = respelling(node, other, isText ? madeWrong(node) : became(node, other));
  if (inPlace.length > 0) return inPlace;
  // Beside an operator, the type that a literal has alone is too often the wrong one.
  const type = holder?.parent()?.field("type");
  const isTyped = kindOf(holder?.parent()) === "var_spec" && type;
  return kindOf(holder) === "binary_expression" && !isText ? [] : [wrong(node, isTyped ? type.text() : undefined)];
}

/** A check for an error counts as run only when it finds one, so an untested check is unrun, and not loose. */
function ofErrorCheck(node: SyntaxNode, error: SyntaxNode): Mutation[] {
  const start = node.parent()?.field("initializer");
  if (start) return partsOf(start.field("left")).length === 1 ? [] : [wrong(error)];
  return [valued(node, became(node, "false"), (id) => ["((", `) && !assayOn(${id}))`])];
}

function ofCondition(node: SyntaxNode): Mutation[] {
  if (LITERALS.includes(kindOf(node))) return [];
  const error = node.field("left");
  const isErrorCheck = error && ERROR_NAME.test(error.text()) && node.text().endsWith("!= nil");
  if (isErrorCheck && operatorOf(node) === "!=" && kindOf(node.parent()) === "if_statement")
    return ofErrorCheck(node, error);
  const isLoop = kindOf(node.parent()).startsWith("for_");
  return constantsFor(node, isLoop).map((to) => forced(node, to));
}

function ofValue(given: SyntaxNode, type?: string): Mutation[] {
  const node = bare(given);
  const kind = kindOf(node);
  if (COMPARISON.test(operatorOf(node))) return [forced(node, true), forced(node, false)];
  const isNamespace = kind !== "call_expression" && holdsFunction(node);
  const hasNoType = kind === "nil" && !type;
  return LITERALS.includes(kind) || kind === "func_literal" || isNamespace || hasNoType ? [] : [wrong(node, type)];
}

/** The function goes on after it, and so still ends in a terminating statement if this one is left out. */
function isEarly(node: SyntaxNode): boolean {
  const body = around(node, FUNCTIONS)?.field("body");
  const last = partsOf(body)
    .flatMap((each) => (kindOf(each) === "statement_list" ? partsOf(each) : each))
    .at(-1);
  const isInLoop = kindOf(last) === "for_statement";
  const isInPlainIf = kindOf(last) === "if_statement" && !last?.field("alternative");
  return isInLoop || isInPlainIf || node.range().end.index <= (last?.range().start.index ?? 0);
}

function ofReturn(node: SyntaxNode): Mutation[] {
  const [results, types] = [partsOf(partsOf(node)[0]), resultTypesAround(node)];
  const [first] = results;
  if (results.every((each) => kindOf(each) === "nil") && isEarly(node)) return [skip(node)];
  if (first && results.length < types.length) {
    const names = types.map((_, index) => `assay${index}`);
    const opening = `func() (${types.join(", ")}) { ${names.join(", ")} := `;
    const closing = (id: number) => `; return assayValue(${id}, assay0), ${names.slice(1).join(", ")} }()`;
    return [
      withCalls(
        valued(first, madeWrong(first), (id) => [opening, closing(id)]),
        first,
      ),
    ];
  }
  return results.flatMap((result, index) =>
    isFiller(result) || (index > 0 && kindOf(result) === "nil") ? [] : ofValue(result, types[index]),
  );
}

function ofBinding(node: SyntaxNode): Mutation[] {
  const isSpec = kindOf(node) === "var_spec";
  const names = isSpec ? node.fieldChildren("name").filter((each) => each.isNamed()) : partsOf(node.field("left"));
  const given = partsOf(node.field(isSpec ? "value" : "right"));
  const [source] = given;
  if (!source) return [];
  if (given.length === names.length) {
    const isUsed = (value: SyntaxNode, index: number) => names[index]?.text() !== "_" && !EMPTY.test(value.text());
    return given.filter(isUsed).flatMap((value) => ofValue(value, node.field("type")?.text()));
  }
  const name = names.find((each) => kindOf(each) === "identifier" && each.text() !== "_")?.text();
  if (!name || !standsInBlock(node)) return [];
  const after = (id: number): [string, string] => ["", `; ${name} = assayValue(${id}, ${name})`];
  return [withCalls(valued(node, madeWrong(source), after), source)];
}

function ofCase(node: SyntaxNode): Mutation[] {
  const [labels, tag] = [partsOf(node.field("value")), node.parent()?.field("value")];
  if (!tag) return labels.flatMap((label) => ofCondition(bare(label)));
  return labels.flatMap((label) => {
    if (!isPure(tag)) return kindOf(label) === "nil" ? [] : [wrong(label)];
    return [valued(label, madeWrong(label), (id) => [`assayValueLike(${id}, ${tag.text()}, `, ")"])];
  });
}

function ofStatement(node: SyntaxNode): Mutation[] {
  const skipped = standsInBlock(node) ? [skip(node)] : [];
  switch (kindOf(node)) {
    case "return_statement":
      return ofReturn(node);
    case "expression_case":
      return ofCase(node);
    case "short_var_declaration":
    case "var_spec":
      return ofBinding(node);
    case "assignment_statement": {
      // A name may be an untyped constant, and leaving the assignment out tells as much.
      const isName = /^[\w.]+$/.test(node.field("right")?.text() ?? "");
      return [...(/^_ = \w+$/.test(node.text()) ? [] : skipped), ...(isName ? [] : ofBinding(node))];
    }
    case "break_statement":
    case "goto_statement":
      return guardOf(node) ? skipped : [];
    default: {
      if (!node.text().startsWith("panic(") || skipped.length === 0) return skipped;
      const zeros = resultTypesAround(node).map((type) => `*new(${type})`);
      return [skip(node, `return ${zeros.join(", ")}`)];
    }
  }
}

export const mutations: Mutations = {
  of(root, isWanted) {
    const counts = isOutside(plumbing.findAll(root), NOT_LOGIC);
    const isLogic = (node: SyntaxNode): boolean => isWanted(node) && counts(node);
    return [
      ...expressions
        .findAll(root)
        .filter(isLogic)
        .flatMap((node) => (kindOf(node) === "binary_expression" ? ofBinary(node) : ofLiteral(node))),
      ...conditions.findAll(root).filter(isLogic).map(bare).flatMap(ofCondition),
      ...values
        .findAll(root)
        .filter((node) => isLogic(node) && !EMPTY.test(node.text()))
        .flatMap((node) => ofValue(node)),
      ...statements.findAll(root).filter(isLogic).flatMap(ofStatement),
    ];
  },

  functions: (root) => functions.findAll(root).map((node) => ({ name: node.field("name")?.text() ?? "", node })),

  // The driver puts the runtime beside the file.
  insertions: () => [],

  crash: /runtime error: |^fatal error: |^panic: (reflect|interface conversion|assignment to entry|close of|send on)/m,
  thrown: /^(panic|fatal error): |unexpected error|should not panic/im,
  missingName: /\bundefined: |has no field or method/,
};
