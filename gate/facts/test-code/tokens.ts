import { derived } from "../../derived.ts";
import { finder, NOT_CODE } from "../../syntax/bare-code.ts";
import type { Language } from "../../syntax/parse.ts";

/** An expression with layout, comments and quoting style taken out. Rust's macros have no finer tree than this. */
export type Tokens = string[];

/** After a value a minus subtracts; after a keyword or a sign it belongs to the number. */
const NEGATIVE = /(?:(?<![\w)\]] ?)|(?<=\b(?:return|case|yield|else|in|assert) ))-\d[\w.]*/;
const WORD_OR_SIGN = /\d\w*(?:\.\d\w*)?|[\p{L}_$][\p{L}\d_$]*|[=!]==?|[<>:]=|=>|->|&&|\|\||::|\S/u;

const lexerOf = derived((notCode: [RegExp, ...RegExp[]]) => finder(notCode, NEGATIVE, WORD_OR_SIGN));

const SAME_AS = new Map(
  Object.entries({ "===": "==", "!==": "!=", True: "true", False: "false", and: "&&", or: "||" }),
);
const OPENERS = new Set(["(", "[", "{"]);
const CLOSERS = new Set([")", "]", "}"]);
const QUOTED = /^(?:r#+)?("""|'''|["'`])([\s\S]*)\1#*$/;
const CONSTANT = /^(true|false|null|undefined|None|nil)$/;

function normalise(token: string): string {
  const content = QUOTED.exec(token)?.[2];
  if (content !== undefined) return `"${content.replace(/\\(["'`])/g, "$1").replaceAll("\r\n", "\n")}"`;
  return isNumber(token) ? token.replaceAll("_", "") : (SAME_AS.get(token) ?? token);
}

export function tokenise(code: string, language: Language): Tokens {
  const tokens: Tokens = [];
  const lexer = lexerOf(NOT_CODE[language]);
  // `matchAll` would copy the pattern for every expression.
  for (let found = lexer.exec(code); found; found = lexer.exec(code)) {
    const [token, comment] = found;
    if (comment !== undefined || token === ";") continue;
    if (CLOSERS.has(token) && tokens.at(-1) === ",") tokens.pop();
    tokens.push(normalise(token));
  }
  return tokens;
}

export const isNumber = (token: string): boolean => /^-?\d/.test(token);
export const isString = (token: string): boolean => token.startsWith('"');
export const isLiteral = (token: string): boolean => isString(token) || isNumber(token) || CONSTANT.test(token);
export const isName = (token: string): boolean => /^[\p{L}_$]/u.test(token) && !CONSTANT.test(token);
export const unquote = (token: string): string => (isString(token) ? token.slice(1, -1) : token);
export const valuesIn = (tokens: Tokens): string[] => tokens.filter(isLiteral).map(unquote);

/** The tokens of an assertion's normalised code. */
export const retokenise = (code: string): Tokens => code.match(/"[\s\S]*?"(?= [^\w"]|$)|\S+/g) ?? [];

/** Whether normalised code has `part` in it, as whole tokens. */
export const mentions = (code: string, part: string): boolean => ` ${code} `.includes(` ${part} `);

const depthChange = (token: string): number => Number(OPENERS.has(token)) - Number(CLOSERS.has(token));

/** Where the bracket at `start` closes. */
function closingOf(tokens: Tokens, start: number): number {
  let depth = 0;
  for (let at = start; at < tokens.length; at++) {
    depth += depthChange(tokens[at] ?? "");
    if (depth === 0) return at;
  }
  return tokens.length;
}

/** Splits at each `separator` that is outside all brackets. */
export function split(tokens: Tokens, separator: string): Tokens[] {
  const parts: Tokens[] = [[]];
  let depth = 0;
  for (const token of tokens) {
    depth += depthChange(token);
    if (depth === 0 && token === separator) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts.filter((part) => part.length > 0);
}

export function unwrap(tokens: Tokens): Tokens {
  const wrapped = tokens[0] === "(" && closingOf(tokens, 0) === tokens.length - 1;
  return wrapped ? tokens.slice(1, -1) : tokens;
}

/** One step of `a.b(c).d`. `args` is null where nothing is called. */
export interface Link {
  name: string;
  args: Tokens[] | null;
}

/** Reads a chain of names and calls from the start of `tokens`. A call of a call's result has an empty name. */
export function chainOf(tokens: Tokens): Link[] {
  const links: Link[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] ?? "";
    const last = links.at(-1);
    if (token === "(" && last) {
      const end = closingOf(tokens, at);
      const args = split(tokens.slice(at + 1, end), ",");
      if (last.args) links.push({ name: "", args });
      else last.args = args;
      at = end;
    } else if (/^"?[\w$]+"?$/.test(token)) links.push({ name: unquote(token), args: null });
    else if (![".", "::", "!", "?", "[", "]"].includes(token)) break;
  }
  return links;
}
