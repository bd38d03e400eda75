import { nodesOfKind, type SyntaxNode } from "../../syntax/parse.ts";
import { opposite } from "./constants.ts";
import { type Dialect, kindOf, nameOf, nodesWithText, type Reader } from "./dialect.ts";
import { chainOf } from "./tokens.ts";

const SKIPS_OR_ASSUMES = /^(\w+\.)*([sS]kip(f|Now|Test)?|xfail|assumeTrue)\(/;
const BRANCH = /^(if_statement|if_expression|while_statement|while_expression|ternary_expression)$/;
const SHORT_CIRCUIT = /^(binary_expression|boolean_operator)$/;
const PLAIN =
  /^(block|statement_block|statement_list|expression_statement|await_expression|with_statement|labeled_statement|module|program)$/;
const CHOICE = /case|match_arm|switch|catch_clause|except_clause|elif_clause|conditional_expression/;

export const startOf = (node: SyntaxNode): number => node.range().start.index;

/** Each step outwards from `node`, up to and including `scope`. */
function* stepsOut(node: SyntaxNode, scope: SyntaxNode): Generator<[parent: SyntaxNode, child: SyntaxNode]> {
  let child = node;
  for (let parent = node.parent(); parent && child.id() !== scope.id(); parent = parent.parent()) {
    yield [parent, child];
    child = parent;
  }
}

function loopsOverNothing(node: SyntaxNode): boolean {
  const kind = kindOf(node);
  if (kind === "call_expression") return /^\[\s*\]\.(forEach|map)$/.test(node.field("function")?.text() ?? "");
  return kind.startsWith("for_") && /^\[\s*\]$/.test((node.field("right") ?? node.field("value"))?.text() ?? "");
}

/** The condition that `parent` puts on running `child`, and its value if that is constant. */
function guardOf(parent: SyntaxNode, child: SyntaxNode, reader: Reader): { text: string; truth?: boolean } | null {
  if (loopsOverNothing(parent)) return { text: "false", truth: false };
  const operator = SHORT_CIRCUIT.test(kindOf(parent)) ? reader.tokens(parent.field("operator"))[0] : undefined;
  const isChoice = operator === "&&" || operator === "||";
  const condition = isChoice ? parent.field("left") : BRANCH.test(kindOf(parent)) && parent.field("condition");
  if (!condition || startOf(child) <= startOf(condition)) return null;
  const tokens = reader.tokens(condition);
  const taken = operator === "&&" || (parent.field("consequence") ?? parent.field("body"))?.id() === child.id();
  const truth = reader.truth(tokens);
  return taken ? { text: tokens.join(" "), truth } : { text: `! ( ${tokens.join(" ")} )`, truth: opposite(truth) };
}

/** Whether `node` runs whenever `scope` reaches the statement that holds it. */
export const isUnconditional = (node: SyntaxNode, scope: SyntaxNode, reader: Reader): boolean =>
  stepsOut(node, scope).every(
    ([parent, child]) => PLAIN.test(kindOf(parent)) || guardOf(parent, child, reader)?.truth === true,
  );

/** The nearest function around `node` within `scope`, else `scope`. */
function returnsFrom(node: SyntaxNode, scope: SyntaxNode, dialect: Dialect): SyntaxNode {
  const step = stepsOut(node, scope).find(([parent]) => dialect.kinds.functions.includes(kindOf(parent)));
  return step?.[1] ?? scope;
}

/** Whether a return comes before `node` in the same function. */
export const mayReturnBefore = (node: SyntaxNode, scope: SyntaxNode, dialect: Dialect): boolean =>
  nodesOfKind(scope, dialect.kinds.returns).some(
    (exit) => exit.range().end.index <= startOf(node) && returnsFrom(exit, scope, dialect).id() === scope.id(),
  );

/** What must hold for the code after `if (condition) return` to run. Null if the branch does more than return. */
function guardOfBareExit(exit: SyntaxNode, body: SyntaxNode, reader: Reader): string | null {
  for (const [parent, child] of stepsOut(exit, body)) {
    const guard = guardOf(parent, child, reader);
    if (guard) return reader.tokens(child).length <= 3 ? `! ( ${guard.text} )` : null;
  }
  return null;
}

/** What must hold for the test in `scope` not to skip itself. */
export function assumptionsIn(scope: SyntaxNode, dialect: Dialect, reader: Reader): string[] {
  if (!/skip|xfail|assume/i.test(scope.text())) return [];
  return nodesWithText(scope, dialect.kinds.calls, (text) => SKIPS_OR_ASSUMES.test(text)).flatMap((call) => {
    const { name, args } = chainOf(reader.tokens(call)).at(-1) ?? {};
    if (name === "assumeTrue") return args?.[0]?.join(" ") ?? [];
    const guards = [...stepsOut(call, scope)].flatMap(([parent, child]) => guardOf(parent, child, reader) ?? []);
    return guards.slice(0, 1).map(({ text }) => `! ( ${text} )`);
  });
}

function isNeverCalled(fn: SyntaxNode, names: string[]): boolean {
  const holder = fn.parent();
  const isBound = /^(variable_declarator|let_declaration)$/.test(kindOf(holder));
  const isDeclared =
    /^function_(declaration|definition|item)$/.test(kindOf(fn)) && kindOf(holder) !== "decorated_definition";
  const name = isBound ? (holder?.field("name") ?? holder?.field("pattern"))?.text() : isDeclared && nameOf(fn);
  return name ? names.indexOf(name) === names.lastIndexOf(name) : kindOf(holder) === "expression_statement";
}

/** For the assertions in `scope`: what keeps each from failing the test, and the conditions that it runs under. */
export function surroundingsIn(
  scope: SyntaxNode,
  dialect: Dialect,
  reader: Reader,
): (node: SyntaxNode) => { muted: string | null; guards: string[] } {
  const names = reader.tokens(scope);
  const exits = nodesOfKind(scope, dialect.kinds.returns).map((exit) => {
    const body = returnsFrom(exit, scope, dialect);
    const [from, to] = [exit.range().end.index, body.range().end.index];
    return { from, to, isCertain: isUnconditional(exit, body, reader), guard: guardOfBareExit(exit, body, reader) };
  });
  return (node) => {
    const start = startOf(node);
    const passed = exits.filter(({ from, to }) => from <= start && start < to);
    let muted = passed.some(({ isCertain }) => isCertain) ? "it comes after a return" : null;
    const guards = passed.flatMap(({ guard }) => guard ?? []);
    for (const [parent, child] of stepsOut(node, scope)) {
      const kind = kindOf(parent);
      const guard = guardOf(parent, child, reader);
      if (guard && !guard.truth) guards.push(guard.text);
      else if (CHOICE.test(kind)) guards.push(kind);
      if (guard?.truth === false) muted ??= "its branch never runs";
      if (dialect.kinds.functions.includes(kind) && isNeverCalled(parent, names))
        muted ??= "its function is never called";
      muted ??= dialect.swallows(parent, child, reader);
    }
    return { muted, guards };
  };
}
