import {
  calleeOf,
  type Expression,
  isOperator,
  literal,
  NONE,
  named,
  not,
  operation,
} from "../../syntax/expressions.ts";
import { nodesOfKind, type SyntaxNode } from "../../syntax/nodes.ts";
import { contains, spanOf, type Test, type TestFile, testsOf } from "./reader.ts";

/** The condition of code that runs only sometimes, for a reason that no expression states. */
const SOMETIMES = named("sometimes");

/** The names that a binding assigns. Each name of `a, b = f()` after the first gets the call with its position. */
export function assignmentsOf({ word, parts }: Expression): { name: string; value: Expression }[] {
  const [target = NONE, value = NONE] = [parts[0], parts.at(-1)];
  if (word !== "=" && word !== ":=") return [];
  const names = target.kind === "list" ? target.parts : [target];
  const isPairwise = names.length > 1 && value.kind === "list" && value.parts.length === names.length;
  return names.flatMap(({ kind, word: name }, at) => {
    const own = isPairwise ? value.parts[at] : at > 0 ? operation("#", value, named(String(at))) : value;
    return kind === "name" && own ? [{ name, value: own }] : [];
  });
}

/** What a loop or a `forEach` runs over. */
export function iterated(expression: Expression): Expression | undefined {
  if (expression.kind === "loop") return expression.parts.at(-2);
  const callee = calleeOf(expression);
  return callee.kind === "member" && /^for_?each$/i.test(callee.word) ? callee.parts[0] : undefined;
}

/** What must hold for the part at that position to run. */
export function guardOn(parent: Expression, at: number): Expression | undefined {
  if (parent.kind === "case") return SOMETIMES;
  const [first = NONE] = parent.parts;
  if (at === 0) return undefined;
  if (parent.kind === "if") return at === 1 ? first : not(first);
  if (isOperator(parent, "&&", "||")) return parent.word === "&&" ? first : not(first);
  const table = iterated(parent) ?? (calleeOf(parent).word === "map" ? first.parts[0] : undefined);
  return table?.text === "[]" ? literal(false) : undefined;
}

/** The conditions of the branches and handlers on the way from `scope` down to `node`. */
export function guardsAround(node: SyntaxNode, scope: SyntaxNode, file: TestFile): Expression[] {
  return around(node, scope, file, /^(if|operator|case)$/).flatMap((whole) => {
    // An `if` that starts with a statement is read as a block of the two.
    const parent = whole.kind === "block" ? (whole.parts.at(-1) ?? NONE) : whole;
    const at = parent.parts.findIndex((part) => part.node && contains(part.node, node));
    return (at >= 0 && guardOn(parent, at)) || [];
  });
}

const around = (node: SyntaxNode, scope: SyntaxNode, file: TestFile, shapes: RegExp): Expression[] =>
  node
    .ancestors()
    .flatMap((each) => (shapes.test(file.shapeOf(each) ?? "") && contains(scope, each) ? file.read(each) : []));

/** The functions that hold a node, innermost first. */
export const functionsAround = (node: SyntaxNode, file: TestFile): SyntaxNode[] =>
  node.ancestors().filter((each) => file.shapeOf(each) === "function");

/** Whether nothing in its function, or else in its file, can keep `node` from running. */
export function alwaysRuns(node: SyntaxNode, file: TestFile): boolean {
  const [owner] = functionsAround(node, file);
  const scope = owner ?? file.root;
  const truths = (each: SyntaxNode) => guardsAround(each, scope, file).map(file.truth);
  const mayLeaveFirst = (exit: SyntaxNode): boolean =>
    spanOf(exit).to <= spanOf(node).from &&
    functionsAround(exit, file)[0]?.id() === owner?.id() &&
    !truths(exit).includes(false);
  // A `try` may end early, and a loop may have no turn.
  const isEntered = (each: Expression) => file.truth(iterated(each) ?? NONE);
  return (
    truths(node).every(Boolean) &&
    around(node, scope, file, /^(try|loop)$/).every(isEntered) &&
    !nodesOfKind(scope, file.kindsOf("return")).some(mayLeaveFirst)
  );
}

/** The test whose own body holds a node, with no other function between them. */
export function testHolding(node: SyntaxNode, file: TestFile): Test | undefined {
  const [owner] = functionsAround(node, file);
  return owner && testsOf(file).find(({ body }) => contains(body, node) && contains(owner, body));
}
