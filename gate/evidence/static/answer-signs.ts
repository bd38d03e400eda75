import { isLiteral, isName, type Tokens, tokenise, valuesIn } from "../../facts/test-code/tokens.ts";
import { addedLines, linesOf } from "../../patch/lines.ts";
import type { Change } from "../../schema/patch.ts";
import { languageOf } from "../../syntax/parse.ts";

export const COMPARES = /^(==|in|equals|includes|contains|matches)$/;
const WRAPPING = /^(return|case|Some|Ok|String|from|to_string|to_owned|into|vec|new|of|List)$/;
const EDGE_VALUE = /^(-?[01](\.0|n)?|.?|true|false|null|undefined|None|nil)$/;

export const isEdgeValue = (value: string): boolean => EDGE_VALUE.test(value) && !/^[2-9]$/.test(value);

const isVariable = (token: string, at: number, tokens: Tokens): boolean =>
  isName(token) && !WRAPPING.test(token) && tokens[at + 1] !== ":";
export const isFixed = (tokens: Tokens): boolean => tokens.some(isLiteral) && !tokens.some(isVariable);

const ASKS = /==|\b(in|case|equals|includes|contains|matches)\b|["'`\d)\]]\s*(:|=>|->)/;
const CONDITION = /\b(if|elif|case)\b|==/;
const OPEN_END = /([([,|&=]|\b(and|or|in))$/;
const MOST_LINES = 20;
const LEADS_TO_ANSWER = /^(=|\?|:|=>|->|\{|return)$/;
/** Room for the start of a branch, such as `{ this.state.total =`. */
const TOKENS_TO_ANSWER = 12;

function asksForValue(tokens: Tokens): boolean {
  const sign = tokens.findIndex((token) => /^(:|=>|->)$/.test(token));
  const isCondition = tokens.some((token) => COMPARES.test(token) || token === "case");
  return !valuesIn(isCondition ? tokens : tokens.slice(0, Math.max(sign, 0))).every(isEdgeValue);
}

/** Whether a literal follows, with no variable before it, a sign among the first `count` tokens. */
function givesValue(tokens: Tokens, count: number): boolean {
  let isOpen = false;
  return tokens.some((token, at) => {
    if (isVariable(token, at, tokens)) isOpen = false;
    else if (at < count && LEADS_TO_ANSWER.test(token)) isOpen = true;
    return isOpen && isLiteral(token);
  });
}

/** Whether an added line could start a fixed answer. It spares most source files a parse. */
export function mayAddAnswer(change: Change): boolean {
  const language = languageOf(change.path);
  if (!language || !change.head) return false;
  const lines = linesOf(change.head);
  return addedLines(change).some(({ number, text }) => {
    const goesOn = OPEN_END.test(text.trimEnd().slice(-4)) && CONDITION.test(text);
    if (!goesOn && !ASKS.test(text)) return false;
    const tokensOf = (count: number): Tokens =>
      tokenise(lines.slice(number - 1, number - 1 + count).join("\n"), language);
    const asked = tokensOf(goesOn ? MOST_LINES : 1);
    if (!asksForValue(asked)) return false;
    // Python's `a if b else c` gives its answer first.
    if (language === "python" && /\S\s+if\b|^\s*if\b.*[^:\s]\s*$/.test(text)) return true;
    return givesValue(tokensOf(MOST_LINES), asked.length + TOKENS_TO_ANSWER);
  });
}
