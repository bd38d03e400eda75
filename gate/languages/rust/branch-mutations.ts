import { kindOf, nodesOfKind, type SyntaxNode } from "../../syntax/nodes.ts";
import { bare } from "../parts/expressions.ts";
import { leftOut, type Mutation, shown } from "../parts/mutations.ts";
import { isField, partsOf } from "./positions.ts";
import { force, preceded, switched, wrong } from "./wraps.ts";

const PANICS = /^\{?\s*(panic|unreachable|unimplemented|todo)!/;

/** Leaving out each clause of `a || b` has already made it false, so only `true` remains. */
export function ofCondition(node: SyntaxNode, isLoop = false): Mutation[] {
  if (kindOf(node) === "boolean_literal") return [];
  const tried = { "||": false, "&&": true }[node.field("operator")?.text() ?? ""];
  return [true, false].filter((truth) => truth !== tried && !(isLoop && truth)).map((truth) => force(node, truth));
}

function stopped(loop: SyntaxNode, about: SyntaxNode): Mutation[] {
  const body = loop.field("body");
  if (!body) return [];
  const [detail, replacement] = [`the loop over ${shown(about)} did nothing`, "{ break; }"];
  return [switched(body, { detail, about, replacement, around: (on) => [`{ if ${on} { break; } `, " }"] })];
}

/** A `let` cannot be put in brackets, so a branch before it does what its `else` does. */
function ofTest(node: SyntaxNode, condition: SyntaxNode): Mutation[] {
  const isLoop = kindOf(node) === "while_expression";
  if (!kindOf(condition).startsWith("let_")) return ofCondition(bare(condition), isLoop);
  const clauses = kindOf(condition) === "let_chain" ? partsOf(condition) : [];
  const plain = clauses
    .filter((each) => kindOf(each) !== "let_condition")
    .map((each) => force(each, true, leftOut(each)));
  if (isLoop) return [...plain, ...stopped(node, condition)];
  if (kindOf(node) !== "if_expression") return plain;
  const [otherwise] = partsOf(node.field("alternative"));
  const branch = (on: string): string => `${on} { ${otherwise?.text() ?? ""} } else if `;
  return [...plain, preceded(condition, `${shown(condition)} never matched`, branch)];
}

function alternativesOf(pattern: SyntaxNode): SyntaxNode[] {
  if (kindOf(pattern) !== "or_pattern") return [pattern];
  return pattern
    .children()
    .filter((each) => each.text() !== "|" && !kindOf(each).endsWith("comment"))
    .flatMap(alternativesOf);
}

const binds = (pattern: SyntaxNode): boolean =>
  nodesOfKind(pattern, ["identifier", "shorthand_field_identifier"]).some(
    (name) => /^[a-z]/.test(name.text()) && !kindOf(name.parent()).startsWith("scoped_"),
  );

const hasAttribute = (node: SyntaxNode): boolean =>
  node.text().startsWith("#") || kindOf(node.prev()) === "attribute_item";

/** An arm that does something else, and needs nothing from its pattern. The last is often the default. */
function standInFor(arm: SyntaxNode): { pattern: string; value: string } | undefined {
  const own = arm.field("value")?.text() ?? "";
  if (PANICS.test(own) || hasAttribute(arm)) return;
  const others = partsOf(arm.parent()).flatMap((each) => {
    const [pattern, value] = [each.field("pattern"), each.field("value")?.text() ?? ""];
    const fits = pattern && !binds(pattern) && value !== own && !PANICS.test(value) && !hasAttribute(each);
    return fits ? [{ pattern: shown(pattern), value }] : [];
  });
  return others.at(-1);
}

/** Each case does what another arm does, which has the right type whatever that is. */
function ofArm(arm: SyntaxNode): Mutation[] {
  const [pattern, guard] = [arm.field("pattern")?.child(0), arm.field("pattern")?.field("condition")];
  if (guard) return ofTest(arm, guard);
  const other = standInFor(arm);
  if (!pattern || !other) return [];
  return alternativesOf(pattern).map((each, _, all) =>
    preceded(
      arm,
      `${shown(each)} was treated as ${other.pattern}`,
      (on) => `${each.text()} if ${on} => ${other.value}, `,
      all.length > 1 ? each : arm,
    ),
  );
}

function ofMatch(node: SyntaxNode, subject: SyntaxNode): Mutation[] {
  const arms = partsOf(node.field("body"));
  const [[first], other] = [arms, arms.values().map(standInFor).find(Boolean)];
  if (!first || !other || hasAttribute(first)) return kindOf(subject) === "call_expression" ? [wrong(subject)] : [];
  return [
    preceded(
      first,
      `${shown(subject)} always matched ${other.pattern}`,
      (on) => `_ if ${on} => ${other.value}, `,
      subject,
    ),
  ];
}

export function ofBranch(node: SyntaxNode): Mutation[] {
  const [condition, value, otherwise] = [node.field("condition"), node.field("value"), node.field("alternative")];
  if (condition) return ofTest(node, condition);
  if (kindOf(node) === "match_arm") return ofArm(node);
  if (kindOf(node) === "for_expression") return value ? stopped(node, value) : [];
  if (kindOf(node) === "match_expression") return value ? ofMatch(node, value) : [];
  const pattern = node.field("pattern");
  if (!otherwise || !pattern || hasAttribute(node)) return [];
  return [preceded(node, `${shown(pattern)} never matched`, (on) => `if ${on} ${otherwise.text()}; `)];
}

/** A value with no wrong one of its own, such as a variant, can still be that of the other branch. */
export function otherBranchOf(node: SyntaxNode): SyntaxNode | undefined {
  const block = node.parent();
  const choice = block?.ancestors().find((each) => kindOf(each) !== "else_clause");
  if (!block || kindOf(choice) !== "if_expression" || kindOf(choice?.field("condition")).startsWith("let_")) return;
  const other = isField(block, "consequence") ? partsOf(choice?.field("alternative"))[0] : choice?.field("consequence");
  const [only, ...more] = kindOf(other) === "block" && partsOf(block).length === 1 ? partsOf(other) : [];
  return more.length === 0 && kindOf(only) !== "expression_statement" && only?.text() !== node.text()
    ? only
    : undefined;
}
