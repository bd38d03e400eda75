import type { SyntaxNode } from "./nodes.ts";

/**
 * What `word` and `parts` hold:
 * - name, string, literal: the word is the name or the value
 * - call: the callee, then the arguments
 * - member: the word is the member's name, and the part is its owner
 * - operator: the word is the sign, and the parts are the operands
 * - pair: a key and its value, as in a record or a named argument
 * - binding: what is assigned to, and the value
 * - if: a condition, the branch for true, then the others
 * - loop, function: the body is last; what a loop runs over is just before it
 * - case: code that runs only sometimes, such as a handler or an arm of a switch
 * - assert: the condition is first
 * - other: the word is the node's kind, or the keyword or sign itself
 */
export type Kind =
  | ("name" | "string" | "literal" | "call" | "member" | "operator" | "pair" | "list" | "other")
  | ("block" | "binding" | "if" | "loop" | "function" | "case" | "try" | "return" | "throw" | "assert");

/** Code in terms that all languages share, without layout, comments or quoting style. */
export class Expression {
  readonly kind: Kind;
  readonly word: string;
  /** Where it is written, unless it was put together afterwards. */
  readonly node: SyntaxNode | undefined;
  #parts: Expression[] | (() => Expression[]);
  #text: string | undefined;

  constructor(kind: Kind, word = "", parts: Expression[] | (() => Expression[]) = [], node?: SyntaxNode) {
    this.kind = kind;
    this.word = word;
    this.#parts = parts;
    this.node = node;
  }

  /** Read on first use, so that a question about a file's top level does not read every body. */
  get parts(): Expression[] {
    if (typeof this.#parts === "function") this.#parts = this.#parts();
    return this.#parts;
  }

  /** The same for two expressions that say the same. */
  get text(): string {
    this.#text ??= textOf(this);
    return this.#text;
  }
}

function textOf({ kind, word, parts }: Expression): string {
  const texts = parts.map(({ text }) => text);
  if (kind === "string") return `"${word}"`;
  if (kind === "call") return `${texts[0]}(${texts.slice(1).join(", ")})`;
  if (kind === "member") return `${texts[0]}.${word}`;
  if (kind === "pair") return texts.join(": ");
  if (kind === "list") return `[${texts.join(", ")}]`;
  if (kind === "operator") return `(${texts.length > 1 ? texts.join(` ${word} `) : `${word} ${texts[0]}`})`;
  if (kind === "name" || kind === "literal" || (kind === "other" && parts.length === 0)) return word;
  return `${kind === "other" ? "" : kind}{${texts.join("; ")}}`;
}

/** Stands where there is no expression. Its text is empty. */
export const NONE = new Expression("other");

export const named = (word: string) => new Expression("name", word);
export const literal = (value: boolean | number) => new Expression("literal", String(value));
export const listOf = (items: Expression[]) => new Expression("list", "", items);
export const memberOf = (owner: Expression, word: string) => new Expression("member", word, [owner]);
export const operation = (sign: string, ...operands: Expression[]) => new Expression("operator", sign, operands);
export const not = (condition: Expression) => operation("!", condition);

export const isOperator = ({ kind, word }: Expression, ...signs: string[]): boolean =>
  kind === "operator" && signs.includes(word);
export const isLiteral = ({ kind }: Expression): boolean => kind === "string" || kind === "literal";
export const numberOf = ({ kind, word }: Expression): number => (kind === "literal" ? parseFloat(word) : Number.NaN);
export const calleeOf = ({ kind, parts }: Expression): Expression => (kind === "call" && parts[0]) || NONE;
export const argumentsOf = ({ kind, parts }: Expression): Expression[] => (kind === "call" ? parts.slice(1) : []);
export const statementsOf = (body: Expression): Expression[] => (body.kind === "block" ? body.parts : [body]);

/** The value of the named argument or the field `key`. */
export const valueAt = (entries: Expression[], key: string): Expression | undefined =>
  entries.find(({ kind, parts }) => kind === "pair" && parts[0]?.word === key)?.parts[1];

/** The expression and all that it is made of, in the order written. */
export function within(expression: Expression, found: Expression[] = []): Expression[] {
  found.push(expression);
  for (const part of expression.parts) within(part, found);
  return found;
}

/** Its literal values, strings without their quotes. */
export const valuesIn = (expression: Expression): string[] =>
  within(expression).flatMap((each) => (isLiteral(each) ? each.word : []));

export const mentions = (whole: Expression, part: Expression): boolean =>
  within(whole).some(({ text }) => text === part.text);

/** Replaces each name that has a value. The key of a pair and the target of a binding are not uses of a name. */
export function substitute(expression: Expression, valueOfName: (name: string) => Expression | undefined): Expression {
  const { kind, word, parts, node } = expression;
  if (kind === "name") return valueOfName(word) ?? expression;
  const isLabelled = (kind === "pair" || kind === "binding") && parts[0]?.kind === "name";
  const replaced = parts.map((part, at) => (isLabelled && at === 0 ? part : substitute(part, valueOfName)));
  return replaced.every((part, at) => part === parts[at]) ? expression : new Expression(kind, word, replaced, node);
}

/** One step of `a.b(c).d`. `args` is absent where nothing is called. */
export interface Link {
  name: string;
  args?: Expression[];
  /** All that comes before it. */
  owner: Expression;
}

/** A chain of names and calls. A call of a call's result, and a start that is no name, have an empty name. */
export function chainOf(expression: Expression): Link[] {
  const { kind, word } = expression;
  const [owner = NONE, key] = isOperator(expression, "[]") ? expression.parts : [];
  if (key?.kind === "string") return [...chainOf(owner), { name: key.word, owner }];
  if (kind !== "member" && kind !== "call") return [{ name: kind === "name" ? word : "", owner: NONE }];
  const [first = NONE, ...args] = expression.parts;
  const links = chainOf(first);
  const last = links.at(-1);
  if (kind === "member") return [...links, { name: word, owner: first }];
  return last && !last.args ? links.with(-1, { ...last, args }) : [...links, { name: "", args, owner: first }];
}

const FALSY = new Set(["false", "null", "undefined", "None", "nil", "0", '""']);
const COMPARISONS = new Map<string, (left: number | string, right: number | string) => boolean>([
  ["==", (left, right) => left === right],
  ["!=", (left, right) => left !== right],
  ["<", (left, right) => left < right],
  ["<=", (left, right) => left <= right],
  [">", (left, right) => left > right],
  [">=", (left, right) => left >= right],
]);

/** A condition's value where no circumstance can change it. */
export function truthOf(condition: Expression): boolean | undefined {
  if (isLiteral(condition)) return !FALSY.has(condition.text);
  const [left = NONE, right = NONE] = condition.parts;
  if (condition.kind === "list") return left === NONE ? undefined : true;
  if (/^(Boolean|bool)$/.test(calleeOf(condition).text)) return truthOf(right);
  if (isOperator(condition, "!")) {
    const truth = truthOf(left);
    return truth === undefined ? undefined : !truth;
  }
  if (isOperator(condition, "&&", "||")) {
    const decisive = condition.word === "||";
    const truths = [truthOf(left), truthOf(right)];
    if (truths.includes(decisive)) return decisive;
    return truths.includes(undefined) ? undefined : !decisive;
  }
  if (condition.kind !== "operator" || !isLiteral(left) || !isLiteral(right)) return undefined;
  const comparable = (value: Expression) => (Number.isNaN(numberOf(value)) ? value.text : numberOf(value));
  return COMPARISONS.get(condition.word)?.(comparable(left), comparable(right));
}
