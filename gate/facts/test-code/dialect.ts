import { firstLine, lastLine, nodesOfKind, type SyntaxNode } from "../../syntax/nodes.ts";
import type { Language } from "../../syntax/parse.ts";
import type { Check } from "./checks.ts";
import type { Marker } from "./model.ts";
import type { Tokens } from "./tokens.ts";

export interface Declaration {
  title: string;
  suites: string[];
  node: SyntaxNode;
  body: SyntaxNode;
  /** Decorators and the like that stand outside `node`. */
  attributes?: SyntaxNode[];
}

/** What a dialect may ask about the file that it reads. */
export interface Reader {
  root: SyntaxNode;
  tokens(node: SyntaxNode | null | undefined): Tokens;
  /** A condition's constant value, looking through the file's constants. */
  truth(condition: Tokens): boolean | undefined;
  /** Whether nothing between `node` and `scope` can keep it from running. */
  alwaysRuns(node: SyntaxNode, scope: SyntaxNode): boolean;
}

/** How one language spells tests. */
export interface Dialect {
  language: Language;
  /** Node kinds of its grammar. */
  kinds: {
    calls: string[];
    /** Statements that assert without a call to a library. */
    asserts: string[];
    bindings: string[];
    functions: string[];
    returns: string[];
  };
  declarations(reader: Reader): Declaration[];
  markers(reader: Reader, tests: Declaration[]): Marker[];
  /** The checks of one of `kinds.asserts`. */
  checks(node: SyntaxNode, reader: Reader): Check[];
  /** Whether a call that is spelled like an assertion only fails the test, and checks nothing. */
  onlyFails?(call: Tokens): boolean;
  /** The attribute that makes a test pass only by raising, and what it says of the error. */
  expectedError?(test: Declaration, reader: Reader): { node: SyntaxNode; error: Tokens } | undefined;
  /** The expressions that hold a test's table of cases. */
  tables(test: Declaration, reader: Reader): Tokens[];
  /** How `parent` drops a failure that is raised in `child`, if it does. */
  swallows(parent: SyntaxNode, child: SyntaxNode, reader: Reader): string | null;
}

export const quoteOf = (node: SyntaxNode): string => (node.text().split(/\r?\n/, 1)[0] ?? "").slice(0, 200);
export const nameOf = (node: SyntaxNode): string => node.field("name")?.text() ?? "";
export const kindOf = (node: SyntaxNode | null | undefined): string => String(node?.kind() ?? "");

/** The names of the enclosing nodes of one kind, outermost first. */
export const namesAround = (node: SyntaxNode, kind: string): string[] =>
  node
    .ancestors()
    .filter((each) => each.kind() === kind)
    .map(nameOf)
    .reverse();

/** The pattern is tried here, because the parser would compile it anew for each search. */
export function nodesMatching(scope: SyntaxNode, kinds: string[], regex: string): SyntaxNode[] {
  const pattern = new RegExp(regex);
  return nodesWithText(scope, kinds, (text) => pattern.test(text));
}

export const nodesWithText = (scope: SyntaxNode, kinds: string[], isWanted: (text: string) => boolean): SyntaxNode[] =>
  nodesOfKind(scope, kinds).filter((node) => isWanted(node.text()));

export function markerAt(node: SyntaxNode, title: string, scope: SyntaxNode, kind: Marker["kind"] = "skip"): Marker {
  return { kind, title, line: firstLine(node), quote: quoteOf(node), from: firstLine(scope), to: lastLine(scope) };
}

const PASSES_IT_ON = /^(throw|raise|fail|assert\w*|expect|reject|done|Fatalf?|Errorf?|Fail\w*|push|append|add)$/;

/** Whether an error handler ends without failing the test or keeping the error for later. */
export const dropsError = (handler: Tokens): boolean =>
  !handler.some(
    (token, at) => PASSES_IT_ON.test(token) || (token === "=" && /^(e|err|error|exc?)$/.test(handler[at + 1] ?? "")),
  );
