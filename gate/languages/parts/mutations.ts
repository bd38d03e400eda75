import type { Insertion } from "../../schema/lines.ts";
import type { SyntaxNode } from "../../syntax/nodes.ts";

/** One way to break one node. It gives a wrong value of the right type, or leaves a statement out. */
export type Mutation = {
  node: SyntaxNode;
  kind: "value" | "step";
  /** What was done, for a reviewer. */
  detail: string;
  /** The part that it is about, such as an operator or a clause, where that is less than `node`. */
  about?: SyntaxNode;
  /** It speaks only for its first line, as when it holds a function whose body has mutations of its own. */
  firstLineOnly?: boolean;
  /** Where it makes a whole value wrong: the functions from whose results that value comes. */
  calls?: string[];
} & (
  | {
      /** Code to put before and after `node`. It reports `id` whenever it runs, and breaks when `id` is switched on. */
      wrap(id: number): [before: string, after: string];
    }
  | {
      /** For a node that cannot be switched at run time, such as a constant. It costs a build of its own. */
      replacement: string;
    }
);

export type Stretch = { start: number; end: number; replacement: string };
export type Switched = { node: SyntaxNode; wrap(id: number): [before: string, after: string] };

/** How to break a language's logic. Imports, types, comments and logging are not logic, and get no mutation. */
export interface Mutations {
  /** Every mutation of the nodes that `isWanted`, the likeliest to go unnoticed first. */
  of(root: SyntaxNode, isWanted: (node: SyntaxNode) => boolean): Mutation[];
  /** The nodes that define a function, each with the name by which it is called. */
  functions(root: SyntaxNode): { name: string; node: SyntaxNode }[];
  /**
   * A node of the head, and a wrap that runs its old form instead, so that this costs no build of its own. `undone` is
   * the file with the old text in place of the stretch from `start` to `end`.
   */
  oldForm?(root: SyntaxNode, undone: SyntaxNode, stretch: Stretch): Switched | undefined;
  /** What a file with wraps in it needs besides. */
  insertions(root: SyntaxNode, text: string, path: string): Insertion[];
  /** The messages of faults that the runtime raises, such as a null dereference. */
  crash: RegExp;
  /** The messages of tests that failed because the code threw, and not on a value. */
  thrown: RegExp;
  /** Among those, the ones that say that a name does not exist. */
  missingName: RegExp;
}

const LONGEST_CODE = 60;

/** Code on one line, short enough for a sentence. */
export function shown(code: SyntaxNode | string): string {
  const text = (typeof code === "string" ? code : code.text()).replace(/\s+/g, " ").replaceAll("`", "'");
  return `\`${text.length > LONGEST_CODE ? `${text.slice(0, LONGEST_CODE).toWellFormed()}…` : text}\``;
}

export const became = (old: SyntaxNode | string, broken: string): string => `${shown(old)} became ${shown(broken)}`;
export const leftOut = (node: SyntaxNode): string => `${shown(node)} was left out`;
export const madeWrong = (node: SyntaxNode): string => `${shown(node)} gave a wrong value`;

/** The text of `node` with one of its parts spelled otherwise. */
export function respelled(node: SyntaxNode, part: SyntaxNode, spelling: string): string {
  const [text, start, { start: from, end: to }] = [node.text(), node.range().start.index, part.range()];
  return text.slice(0, from.index - start) + spelling + text.slice(to.index - start);
}

/** Off by one at the boundary, which is what a comparison's tests most often miss. */
export const BOUNDARIES: Record<string, string> = { "<": "<=", "<=": "<", ">": ">=", ">=": ">" };
export const ARITHMETIC: Record<string, string> = { "+": "-", "-": "+", "*": "+", "/": "*", "%": "*" };

/** By each name of a pair, the other. */
export const opposites = (pairs: [string, string][]): Map<string, string> =>
  new Map([...pairs, ...pairs.map(([one, other]) => [other, one] as const)]);
