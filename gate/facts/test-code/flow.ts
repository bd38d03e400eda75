import { derived } from "../../derived.ts";
import { nodesOfKind, type SyntaxNode } from "../../syntax/nodes.ts";
import { opposite } from "./constants.ts";
import { type Dialect, kindOf, nameOf, type Reader } from "./dialect.ts";
import type { Scope } from "./scope.ts";
import { chainOf } from "./tokens.ts";

const SKIPS_OR_ASSUMES = /^(\w+\.)*([sS]kip(f|Now|Test)?|xfail|assumeTrue)\(/;
const BRANCH = /^(if_statement|if_expression|while_statement|while_expression|ternary_expression)$/;
const SHORT_CIRCUIT = /^(binary_expression|boolean_operator)$/;
const PLAIN =
  /^(block|statement_block|statement_list|expression_statement|await_expression|with_statement|labeled_statement|module|program)$/;
const CHOICE = /case|match_arm|switch|catch_clause|except_clause|elif_clause|conditional_expression/;

interface Step {
  parent: SyntaxNode;
  child: SyntaxNode;
  /** The parent's. */
  kind: string;
}

const startOf = (node: SyntaxNode): number => node.range().start.index;

/** Each step outwards from `node`, up to and including `scope`. */
function stepsOut(node: SyntaxNode, scope: SyntaxNode): Step[] {
  const steps: Step[] = [];
  const last = scope.id();
  let child = node;
  // A node does not know its parent: each `parent()` would search down from the root again.
  for (const parent of node.ancestors()) {
    if (child.id() === last) break;
    steps.push({ parent, child, kind: kindOf(parent) });
    child = parent;
  }
  return steps;
}

function loopsOverNothing(node: SyntaxNode, kind: string): boolean {
  if (kind === "call_expression") return /^\[\s*\]\.(forEach|map)$/.test(node.field("function")?.text() ?? "");
  return kind.startsWith("for_") && /^\[\s*\]$/.test((node.field("right") ?? node.field("value"))?.text() ?? "");
}

/** The condition that `parent` puts on running `child`, and its value if that is constant. */
function guardOf({ parent, child, kind }: Step, reader: Reader): { text: string; truth?: boolean } | null {
  if (loopsOverNothing(parent, kind)) return { text: "false", truth: false };
  const operator = SHORT_CIRCUIT.test(kind) ? reader.tokens(parent.field("operator"))[0] : undefined;
  const isChoice = operator === "&&" || operator === "||";
  const condition = isChoice ? parent.field("left") : BRANCH.test(kind) && parent.field("condition");
  if (!condition || startOf(child) <= startOf(condition)) return null;
  const tokens = reader.tokens(condition);
  const taken = operator === "&&" || (parent.field("consequence") ?? parent.field("body"))?.id() === child.id();
  const truth = reader.truth(tokens);
  return taken ? { text: tokens.join(" "), truth } : { text: `! ( ${tokens.join(" ")} )`, truth: opposite(truth) };
}

/** Whether `node` runs whenever `scope` reaches the statement that holds it. */
export const isUnconditional = (node: SyntaxNode, scope: SyntaxNode, reader: Reader): boolean =>
  stepsOut(node, scope).every((step) => PLAIN.test(step.kind) || guardOf(step, reader)?.truth === true);

/** The nearest function around `node` within `scope`, else `scope`. */
function returnsFrom(node: SyntaxNode, scope: SyntaxNode, dialect: Dialect): SyntaxNode {
  const step = stepsOut(node, scope).find(({ kind }) => dialect.kinds.functions.includes(kind));
  return step?.child ?? scope;
}

/** Whether a return comes before `node` in the same function. */
export const mayReturnBefore = (node: SyntaxNode, scope: SyntaxNode, dialect: Dialect): boolean =>
  nodesOfKind(scope, dialect.kinds.returns).some(
    (exit) => exit.range().end.index <= startOf(node) && returnsFrom(exit, scope, dialect).id() === scope.id(),
  );

/** What must hold for the code after `if (condition) return` to run. Null if the branch does more than return. */
function guardOfBareExit(exit: SyntaxNode, body: SyntaxNode, reader: Reader): string | null {
  for (const step of stepsOut(exit, body)) {
    const guard = guardOf(step, reader);
    if (guard) return reader.tokens(step.child).length <= 3 ? `! ( ${guard.text} )` : null;
  }
  return null;
}

/** What must hold for the test in `scope` not to skip itself. */
export function assumptionsIn({ body, text, nodes }: Scope, dialect: Dialect, reader: Reader): string[] {
  if (!/skip|xfail|assume/i.test(text)) return [];
  return nodes(dialect.kinds.calls).flatMap((call) => {
    if (!SKIPS_OR_ASSUMES.test(call.text())) return [];
    const { name, args } = chainOf(reader.tokens(call)).at(-1) ?? {};
    if (name === "assumeTrue") return args?.[0]?.join(" ") ?? [];
    const guards = stepsOut(call, body).flatMap((step) => guardOf(step, reader) ?? []);
    return guards.slice(0, 1).map((guard) => `! ( ${guard.text} )`);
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
  { body: scope, nodes }: Scope,
  dialect: Dialect,
  reader: Reader,
): (node: SyntaxNode, start: number) => { muted: string | null; guards: string[] } {
  const namesIn = derived((node: SyntaxNode) => reader.tokens(node));
  const exits = nodes(dialect.kinds.returns).map((exit) => {
    const body = returnsFrom(exit, scope, dialect);
    const [from, to] = [exit.range().end.index, body.range().end.index];
    return { from, to, isCertain: isUnconditional(exit, body, reader), guard: guardOfBareExit(exit, body, reader) };
  });
  return (node, start) => {
    const passed = exits.filter(({ from, to }) => from <= start && start < to);
    let muted = passed.some(({ isCertain }) => isCertain) ? "it comes after a return" : null;
    const guards = passed.flatMap(({ guard }) => guard ?? []);
    for (const step of stepsOut(node, scope)) {
      const { parent, child, kind } = step;
      const guard = guardOf(step, reader);
      if (guard && !guard.truth) guards.push(guard.text);
      else if (CHOICE.test(kind)) guards.push(kind);
      if (guard?.truth === false) muted ??= "its branch never runs";
      if (dialect.kinds.functions.includes(kind) && isNeverCalled(parent, namesIn(scope)))
        muted ??= "its function is never called";
      muted ??= dialect.swallows(parent, child, reader);
    }
    return { muted, guards };
  };
}
