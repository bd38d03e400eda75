import type { Read, Syntax } from "../../syntax/expression-reader.ts";
import type { Expression } from "../../syntax/expressions.ts";
import type { Query } from "../../syntax/grammar.ts";
import type { SyntaxNode } from "../../syntax/nodes.ts";
import type { Check } from "./checks.ts";

/** A test, or with no body a suite. */
export interface Declaration {
  title: string;
  node: SyntaxNode;
  body?: SyntaxNode | undefined;
  /** Decorators and the like that stand before `node`. */
  attributes?: SyntaxNode[];
}

export interface Scope {
  /** Empty for a whole file. */
  title: string;
  scope: SyntaxNode;
  /** It is a part of a test, not a declared one. */
  isSubtest?: boolean;
}

/** Code that switches off the tests in its scope, or all the others. */
export interface Mark extends Scope {
  node: SyntaxNode;
  kind?: "skip" | "only";
}

/** What a language may ask about the file that it reads. */
export interface TestSource {
  root: SyntaxNode;
  read: Read;
  /** The value of a name that the file's top level assigns once. */
  constant(name: string): Expression | undefined;
  /** A condition's constant value, looking through the file's constants. */
  truth(condition: Expression): boolean | undefined;
  /** Whether a branch or a handler around the node may keep it from running. */
  isConditional(node: SyntaxNode): boolean;
}

/** Code that keeps a failure from the runner. */
export interface Swallower {
  /** Captures the `$BODY` whose failures are lost, else that is the whole match. With a `$HANDLER`, only if that drops them. */
  query: Query;
  reason: string;
}

/** How a language spells tests. Each regular expression is tried on a callee or a name, such as `pytest.fail`. */
export interface Tests {
  syntax: Syntax;
  /** In the order written. */
  declarations(file: TestSource): Declaration[];
  /** Named functions, which may assert for a test. Captures `$NAME`, `$PARAMETERS` and `$BODY`. */
  functions: Query;
  /** What an expression demands, if it is an assertion of one of the language's libraries. */
  checksOf(expression: Expression, file: TestSource): Check[];
  /** Calls that fail the test, as in `if (wrong) fail()`. */
  fails: RegExp;
  marks(file: TestSource): Mark[];
  /** Calls that skip the running test: always, or `$WHEN` or `$UNLESS` a condition holds. */
  skips?: Query;
  /** What such a call switches off from a function that is no test, or with no `owner` from the top level. */
  skippedFrom?(owner: SyntaxNode | undefined, file: TestSource): Scope | undefined;
  swallowers?: Swallower[];
  /** The tables that a test is declared with. Those that its body loops over are found without this. */
  tables?(test: Declaration, file: TestSource): Expression[];
  /** The attribute that makes a test pass only by raising, and what it says of the error. */
  expectedError?(test: Declaration, file: TestSource): { node: SyntaxNode; error: Expression } | undefined;
  /** Restates a check whose expected value is a matcher, such as an approximation. */
  restate?(check: Check): Check;
  /** Expected values that match anything. */
  wildcards?: RegExp;
  prints?: RegExp;
  makesMock?: RegExp;
  /** What is wrong with a statement that looks like an assertion and is none. */
  unfinished?(statement: Expression): string | undefined;
}

/** The captures of `functions`, in a grammar that has these fields. */
export const FUNCTION = { name: "$NAME", parameters: "$PARAMETERS", body: "$BODY" } as const;

export const titleOf = (match: SyntaxNode): string => match.getMatch("NAME")?.text() ?? "";

/** For a query that captures the `$NAME` of each suite and test, and the `$BODY` of each test. */
export const declaredBy =
  (query: Query) =>
  ({ root }: TestSource): Declaration[] =>
    query.findAll(root).map((node) => ({ title: titleOf(node), node, body: node.getMatch("BODY") ?? undefined }));

/** For a query that finds each suite and test that is switched off, and captures its `$NAME` and the `$MARK`. */
export const markedBy =
  (query: Query) =>
  ({ root }: TestSource): Mark[] =>
    query.findAll(root).map((scope) => ({ title: titleOf(scope), scope, node: scope.getMatch("MARK") ?? scope }));
