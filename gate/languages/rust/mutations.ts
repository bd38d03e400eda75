import { anyKind, firstLine, kindOf, lastLine, nodesOfKind, type SyntaxNode } from "../../syntax/nodes.ts";
import { bare, COMPARISON, operatorOf } from "../parts/expressions.ts";
import {
  ARITHMETIC,
  BOUNDARIES,
  became,
  leftOut,
  type Mutation,
  type Mutations,
  opposites,
  respelled,
  shown,
} from "../parts/mutations.ts";
import { ofBranch, ofCondition, otherBranchOf } from "./branch-mutations.ts";
import { grammar } from "./grammar.ts";
import { isDiscarded, isField, partsOf } from "./positions.ts";
import { ingredientsOf, isAliasWithin, otherVariantOf } from "./values.ts";
import { force, oldBody, RUNTIME, skip, swap, UNBREAKABLE, watched, wrong } from "./wraps.ts";

const NOT_LOGIC = /^((inner_)?attribute_item|use_declaration|token_tree|type_(arguments|parameters))$|_type$/;
const OPERATORS: Record<string, string> = {
  ...BOUNDARIES,
  ...ARITHMETIC,
  "&": "|",
  "|": "^",
  "^": "|",
  "<<": ">>",
  ">>": "<<",
};
/** Each pair has one signature. */
const OPPOSITE_METHODS = opposites([
  ["min", "max"],
  ["floor", "ceil"],
  ["any", "all"],
  ["starts_with", "ends_with"],
  ["saturating_add", "saturating_sub"],
  ["wrapping_add", "wrapping_sub"],
]);
const NEVER_ENDS = /^(return|break|continue)\b|^([\w:]+::)?((panic|bail|todo|unimplemented)!|(exit|abort)\()/;
const UNWRITTEN = /^([\w:]+::)?(todo|unimplemented)!/;
/** These hold their logic in their parts. As a call's argument, a borrow in them would also end too soon. */
const COMPOUND =
  /block$|^(if|match|for|while|loop|closure|struct|tuple|array|range|unit)_expression$|_(item|declaration|statement|definition)$/;
const EMPTY = /^(Ok\(\(\)\)|self|PhantomData|&(mut )?(true|false|\d+))$/;
const FRESH = /^([\w:<>]+::(new\(\)|default\(\)|with_capacity\(.*\))|vec!\[\])$/s;

const plumbing = grammar.query({
  rule: {
    any: [
      {
        kind: "macro_invocation",
        has: {
          field: "macro",
          regex: String.raw`(^|::)(trace|debug|info|warn|error|log|eprint(ln)?|debug_assert\w*|unreachable|compile_error)$`,
        },
      },
      {
        kind: "arguments",
        inside: {
          kind: "call_expression",
          has: { field: "function", regex: String.raw`\b(expect|(with_)?context|with_capacity)$` },
        },
      },
      { kind: "call_expression", has: { field: "function", regex: String.raw`\.(reserve(_exact)?|shrink_to_fit)$` } },
      {
        any: [{ kind: "string_literal" }, { kind: "macro_invocation", regex: "^(format|anyhow)!" }],
        inside: {
          kind: "arguments",
          stopBy: "end",
          inside: { has: { field: "function", regex: String.raw`\b(Err|map_err|ok_or(_else)?)$` } },
        },
      },
    ],
  },
  matches: ['fn f() { log::warn!("slow"); }', 'fn f() { a.expect("set"); }', 'fn f() { Err(E::new("bad")) }'],
  ignores: ['fn f() { println!("{}", total); }', 'fn f() { Ok("good") }'],
});

const expressions = grammar.query({
  rule: {
    ...anyKind(
      ...["binary", "unary", "call"].map((name) => `${name}_expression`),
      ...["integer", "float", "boolean", "char", "string", "raw_string"].map((name) => `${name}_literal`),
    ),
    not: {
      any: [
        { inside: { kind: "field_expression", field: "field" } },
        { inside: { kind: "field_initializer", field: "field" } },
        { inside: { kind: "let_condition", field: "pattern" } },
        { inside: { kind: "match_pattern" }, not: { follows: { regex: "^if$" } } },
        { inside: anyKind("extern_modifier", "negative_literal") },
      ],
    },
  },
  matches: ["fn f() { a + b }", "const A: u8 = 1;"],
  ignores: ["fn f() { a.0 }", "fn f() { match a { 1 => b, _ => c } }", 'extern "C" fn f() {}'],
});

const branches = grammar.query({
  rule: anyKind(
    "if_expression",
    "while_expression",
    "for_expression",
    "match_expression",
    "match_arm",
    "let_declaration",
  ),
  matches: ["fn f() { if a {} }", "fn f() { let Some(a) = b else { return }; }"],
  ignores: ["fn f() { loop {} }"],
});

/** Every expression that is a statement, or whose value is kept or handed on. */
const results = grammar.query({
  rule: {
    pattern: "$RESULT",
    any: [
      { inside: anyKind("block", "expression_statement", "return_expression", "break_expression", "range_expression") },
      { inside: anyKind("tuple_expression", "array_expression", "shorthand_field_initializer") },
      { inside: { field: "body", kind: "closure_expression" } },
      {
        inside: {
          field: "value",
          ...anyKind("let_declaration", "match_arm", "field_initializer", "const_item", "static_item"),
        },
      },
      { inside: { field: "right", kind: "assignment_expression" } },
      { inside: { kind: "arguments", inside: { has: { field: "function", regex: "^(Some|Ok)$" } } } },
    ],
    not: {
      any: [
        anyKind("line_comment", "block_comment", "label"),
        { inside: { kind: "expression_statement", inside: anyKind("source_file", "declaration_list") } },
      ],
    },
  },
  matches: ["fn f() { a }", "fn f() { save(a); }", "const A: u8 = B;"],
  ignores: ["fn f() {}", "struct A { b: u8 }", "derive_all!(A, B);"],
});

const handedOver = grammar.query({
  rule: {
    kind: "identifier",
    any: [
      { inside: anyKind("arguments", "tuple_expression", "shorthand_field_initializer") },
      { inside: { field: "value", ...anyKind("let_declaration", "field_initializer", "for_expression") } },
      { inside: { field: "right", kind: "assignment_expression" } },
      { inside: { kind: "field_expression", has: { field: "field", regex: "^(into|unwrap)" } } },
    ],
  },
  matches: ["fn f() { keep(a); }", "fn f() { b = a; }"],
  ignores: ["fn f() { keep(&a); }", "fn f() { a.clear(); }"],
});

const macros = grammar.query({
  rule: {
    kind: "macro_invocation",
    has: { field: "macro", regex: "^(format|write(ln)?|print(ln)?|vec|assert(_eq|_ne)?|ensure)$" },
  },
  matches: ['fn f() { format!("{}", a + 1) }'],
  ignores: ["fn f() { matches!(a, 1 | 2) }"],
});

/** Code that only a macro can read. */
const templates = grammar.query({
  rule: {
    kind: "token_tree",
    any: [
      { inside: { kind: "macro_rule", field: "right" } },
      {
        regex: String.raw`\b(fn|static)\b`,
        inside: { kind: "macro_invocation", not: { inside: { kind: "block", stopBy: "end" } } },
      },
    ],
  },
  matches: ["macro_rules! a { () => { 1 } }", "cfg_if! { if #[cfg(a)] { fn b() {} } }"],
  ignores: ["fn f() { a!(b) }", "derive_all!(A, B);"],
});

function ofBinary(node: SyntaxNode): Mutation[] {
  const [left, sign, right] = [node.field("left"), node.field("operator"), node.field("right")];
  if (!left || !sign || !right) return [];
  const operator = sign.text();
  if (operator === "&&" || operator === "||")
    return [right, left]
      .filter((clause) => operatorOf(clause) !== operator)
      .map((clause) => force(clause, operator === "&&", leftOut(clause)));
  const joinsText = operator === "+" && /^[&"]/.test(right.text());
  const isUnequal = node
    .ancestors()
    .some((each) => isField(each, "consequence") && each.prev()?.text() === `${left.text()} != ${right.text()}`);
  const other = joinsText || (isUnequal && operator in BOUNDARIES) ? undefined : OPERATORS[operator];
  if (!other) return [];
  return [
    swap(node, `((${left.text()}) ${other} (${right.text()}))`, `${became(sign, other)} in ${shown(node)}`, sign),
  ];
}

function ofCall(node: SyntaxNode): Mutation[] {
  const method = node.field("function")?.field("field");
  const opposite = OPPOSITE_METHODS.get(method?.text() ?? "");
  if (!method || !opposite) return [];
  const [least, count] = [/^(min|max)$/.test(opposite), partsOf(node.field("arguments")).length];
  // An iterator's least item may borrow from a temporary, which a branch would drop.
  return least && count === 0 ? [] : [swap(node, respelled(node, method, opposite), became(method, opposite), method)];
}

function ofLiteral(node: SyntaxNode): Mutation[] {
  const [kind, text, parent] = [kindOf(node), node.text(), node.parent()];
  if (kind === "boolean_literal") return [force(node, text !== "true")];
  if (/^(integer|float)_/.test(kind)) {
    const next = `(${text} + 1${kind === "float_literal" ? ".0" : ""})`;
    // These take their type, or their range, from what is around them.
    const holder = node.ancestors().find((each) => kindOf(each) !== "parenthesized_expression");
    if (/^(type_cast|unary)_/.test(kindOf(holder))) return [];
    return [wrong(node, next, `${shown(node)} became one more`)];
  }
  // A comparison's own mutations cover its text.
  if (COMPARISON.test(operatorOf(parent)) || /^(br?|cr?)["#]/.test(text)) return [];
  return [wrong(node, kind === "char_literal" ? text.replace(/'.*/s, "'~'") : text.replace('"', '"~'))];
}

function ofExpression(node: SyntaxNode): Mutation[] {
  switch (kindOf(node)) {
    case "binary_expression":
      return ofBinary(node);
    case "call_expression":
      return ofCall(node);
    case "unary_expression":
      return /^-[^\d]/.test(node.text()) ? [swap(node, node.text().slice(1))] : [];
    default:
      return ofLiteral(node);
  }
}

/** A variable that is declared with no value must get one. */
function isFirstAssignment(node: SyntaxNode): boolean {
  const [target, owner] = [node.field("left"), node.ancestors().find((each) => kindOf(each) === "function_item")];
  if (kindOf(node) !== "assignment_expression" || !owner) return false;
  return nodesOfKind(owner, ["let_declaration"]).some(
    (each) => !each.field("value") && each.field("pattern")?.text() === target?.text(),
  );
}

/** The last statement of a block that owes a value can only be one that never returns. A closure may owe none. */
function mustDiverge(node: SyntaxNode): boolean {
  const [statement, block, ...above] = node.ancestors();
  if (!block || kindOf(statement) !== "expression_statement" || partsOf(block).at(-1)?.id() !== statement?.id())
    return false;
  const owner = above.find((each) =>
    /^(closure_expression|async_block|function_item|let_declaration)$/.test(kindOf(each)),
  );
  return !isDiscarded(block) && /^(function|let)_/.test(kindOf(owner));
}

function ofStep(node: SyntaxNode): Mutation[] {
  const parent = node.parent();
  if (!NEVER_ENDS.test(node.text()) && mustDiverge(node)) return [watched(node)];
  if (!NEVER_ENDS.test(node.text())) return isFirstAssignment(node) ? [] : [skip(node)];
  // Without its jump, a block must still have the type that is asked of it.
  const block = kindOf(parent) === "expression_statement" ? parent?.parent() : parent;
  const mayGoOn = block && kindOf(block) === "block" && isField(block, "consequence") && isDiscarded(block);
  // What the block has given away by then cannot be used after it.
  const mayHaveMoved =
    block && handedOver.findAll(block).some((each) => each.range().start.index < node.range().start.index);
  return mayGoOn && !mayHaveMoved ? [skip(node)] : [];
}

function ofValue(node: SyntaxNode): Mutation[] {
  const [kind, text, parent] = [kindOf(node), node.text(), node.parent()];
  if (kind === "binary_expression" && /^(&&|\|\|)$/.test(operatorOf(node))) return ofCondition(node);
  if (COMPARISON.test(operatorOf(node)) || text.startsWith("matches!")) return ofCondition(node);
  if (kind === "macro_invocation" && /^write(ln)?!/.test(text)) return [swap(node, "Ok(())", leftOut(node))];
  if (/assignment|^compound_/.test(kind)) return [skip(node)];
  if (kind.endsWith("_literal") || NEVER_ENDS.test(text) || EMPTY.test(text)) return [];
  const holder = node.ancestors().find((each) => !/^(tuple|array|struct)_expression$|field_init/.test(kindOf(each)));
  if (kindOf(holder) === "assignment_expression" && parent && isField(parent, "left")) return [];
  if (kindOf(holder) === "let_declaration") {
    // A pattern may borrow from a place, and `let` keeps a borrowed temporary alive.
    const isPlace = /^(identifier|(field|index|unary)_expression)$/.test(kind);
    const takesApart = holder?.id() === parent?.id() && kindOf(holder?.field("pattern")) !== "identifier";
    const borrowsTemporary = /^(&.*[)}]$|&.*\)\[|&(mut )?(\[|vec!)|(\w+::)*(pin|format_args)!|Some\(&)/s.test(text);
    if ((isPlace && takesApart) || borrowsTemporary || FRESH.test(text)) return [];
  }
  const other = /^([A-Z]|\w+::[A-Z])/.test(text) ? otherBranchOf(node) : undefined;
  const standIn = other && !/&|\)\./.test(text) ? other.text() : otherVariantOf(node);
  return standIn ? [swap(node, standIn)] : [wrong(node), ...ingredientsOf(node).map((each) => wrong(each))];
}

function ofResult(outer: SyntaxNode): Mutation[] {
  const node = bare(outer);
  if (COMPOUND.test(kindOf(node))) return [];
  return isDiscarded(outer) ? ofStep(node) : ofValue(node);
}

function mutationsIn(root: SyntaxNode, isWanted: (node: SyntaxNode) => boolean): Mutation[] {
  const skipped = new Set(plumbing.findAll(root).map((node) => node.id()));
  const isPlumbing = (node: SyntaxNode): boolean => {
    const kind = kindOf(node);
    return skipped.has(node.id()) || NOT_LOGIC.test(kind) || (kind.endsWith("_pattern") && kind !== "match_pattern");
  };
  const isLogic = (node: SyntaxNode): boolean =>
    node.isNamed() && isWanted(node) && ![node, ...node.ancestors()].some(isPlumbing);
  const found = results.findAll(root).filter((node) => isLogic(node) && !isAliasWithin(node, isWanted));
  const all = [
    ...expressions.findAll(root).filter(isLogic).flatMap(ofExpression),
    ...branches.findAll(root).filter(isLogic).flatMap(ofBranch),
    ...found.flatMap(ofResult),
  ];
  const jumps = found.filter((node) => NEVER_ENDS.test(node.text()) && !COMPOUND.test(kindOf(node))).map(watched);
  const isUnbreakable = (each: Mutation): boolean => "replacement" in each && each.replacement === UNBREAKABLE;
  const breakable = all.filter((each) => !isUnbreakable(each));
  const isSpokenFor = (line: number): boolean =>
    breakable.some(
      ({ node, about = node, firstLineOnly }) =>
        firstLine(about) <= line && line <= (firstLineOnly ? firstLine : lastLine)(about),
    );
  return [
    ...breakable,
    ...[...all.filter(isUnbreakable), ...jumps].filter(
      ({ node }) => UNWRITTEN.test(node.text()) || !isSpokenFor(firstLine(node)),
    ),
  ];
}

/** The arguments of well-known macros are expressions. Spelled as calls, at the same offsets, they parse as such. */
function inMacros(root: SyntaxNode, isWanted: (node: SyntaxNode) => boolean): Mutation[] {
  const known = macros.findAll(root).filter((node) => isWanted(node) && !plumbing.fits(node));
  if (known.length === 0) return [];
  const { index, line } = root.range().start;
  let text = " ".repeat(index - line) + "\n".repeat(line) + root.text();
  for (const node of known) {
    const [name = ""] = node.text().split("!");
    const start = node.range().start.index;
    const call = name === "vec" ? "    " : `${name}_`;
    text = text.slice(0, start) + call + text.slice(start + call.length);
  }
  const isInside = ({ node }: Mutation): boolean =>
    !/string_literal$|^assignment/.test(kindOf(node)) &&
    known.some(
      (each) => each.range().start.index < node.range().start.index && node.range().end.index < each.range().end.index,
    ) &&
    // `vec![a; n]` has a length that need not be constant, but reads as an array.
    !node.ancestors().some((each) => kindOf(each) === "array_expression" && each.field("length"));
  return mutationsIn(grammar.parse(text), isWanted).filter(isInside);
}

export const mutations: Mutations = {
  of: (root, isWanted) => [
    ...mutationsIn(root, isWanted),
    ...inMacros(root, isWanted),
    ...templates
      .findAll(root)
      .filter(isWanted)
      .map((node) => ({ node, kind: "value" as const, detail: leftOut(node), replacement: UNBREAKABLE })),
  ],

  functions: (root) =>
    nodesOfKind(root, ["function_item"]).map((node) => ({ name: node.field("name")?.text() ?? "", node })),

  oldForm: oldBody,

  insertions: (_, text) => [{ at: text.length, text: RUNTIME }],

  crash:
    /^(attempt to .*(overflow|zero)|index out of bounds|called `(Option|Result)::unwrap|(range|slice|byte|start|end|begin|removal|insertion) .*(index|when slicing)|capacity overflow|(RefCell )?already (mutably )?borrowed)/m,
  thrown: /panicked at (?!(\S*\/)?tests\/).*\n(?!assertion)/,
  missingName: /error\[E0(412|425|432|433|599)\]/,
};
