const STRING = /"(?:[^"\\\n]|\\.)*"|(?<!\w)'(?:[^'\\\n]|\\.)*'|`[^`\n]*`|“[^”\n]*”|‘[^’\n]*’/;
const NUMBER = /(?<![\w.)\]])-?\d[\d_]*(?:\.\d+)?(?!\w|\.\d)/;
const WORD = /#\d+|[\p{L}\p{N}_$]+(?:\.\d\w*)*/u;
const TOKEN = new RegExp([STRING, NUMBER, WORD, /\S/].map(({ source }) => source).join("|"), "gu");

/** Splits data or prose into strings, numbers, words and signs. */
export const tokensOf = (text: string): string[] => text.match(TOKEN) ?? [];

export const isString = (token: string): boolean => token.length > 1 && /^["'`“‘]/.test(token);
export const isNumber = (token: string): boolean => /^-?\d[\d_]*(\.\d+)?$/.test(token);
export const isWord = (token: string): boolean => /^[\p{L}\p{N}_$]/u.test(token);
export const isConstant = (token: string): boolean => /^(true|false|null|none|nil|undefined|nan)$/i.test(token);
export const isLiteral = (token: string): boolean => isString(token) || isNumber(token) || isConstant(token);

/** A token's value, whichever way it is spelled: `'a'` and `"a"`, `1_000` and `1000.0`, `True` and `true`. */
export function plainValue(token: string): string {
  if (/^`"[^"]*"`$/.test(token)) return plainValue(token.slice(1, -1));
  if (isString(token)) return token.slice(1, -1).replace(/\\(["'`\\])/g, "$1");
  if (isNumber(token)) return token.replaceAll("_", "").replace(/\.0+$/, "");
  return isConstant(token) ? token.toLowerCase() : token;
}

export interface Call {
  name: string;
  /** The plain values of the tokens between its brackets. */
  inputs: string;
  /** The index of the token after it. */
  end: number;
}

const LONGEST_CALL = 200;

/** The call whose name is the token at `start`, if it is one. */
export function callAt(tokens: string[], start: number): Call | undefined {
  const name = tokens[start];
  if (!name || !isWord(name) || tokens[start + 1] !== "(") return undefined;
  let depth = 0;
  for (const [offset, token] of tokens.slice(start + 1, start + LONGEST_CALL).entries()) {
    depth += Number(token === "(") - Number(token === ")");
    const end = start + offset + 2;
    if (depth === 0)
      return {
        name,
        inputs: tokens
          .slice(start + 2, end - 1)
          .map(plainValue)
          .join(" "),
        end,
      };
  }
  return undefined;
}
