import { derived } from "../../derived.ts";
import { addedLines, linesOf, overlapsAdded } from "../../patch/lines.ts";
import { roleOf } from "../../patch/roles.ts";
import type { Change, FileVersion } from "../../schema/patch.ts";
import { firstLine, type Language, languageOf, nodesOfKind, type SyntaxNode, treeOf } from "../../syntax/parse.ts";
import { kindOf, nameOf, quoteOf } from "../syntax/dialect.ts";
import { isInlineTestLine } from "../syntax/inline.ts";
import { isLiteral, isName, split, type Tokens, tokenise, valuesIn } from "../syntax/tokens.ts";

/** A branch or table entry that gives a fixed output for a fixed input. */
export interface FixedAnswer {
  inputs: string[];
  outputs: string[];
  /** The function that holds it; empty outside any. */
  owner: string;
  /** Identifies the table, `switch` or function that it is one entry of. */
  group: number;
  isEntry: boolean;
  line: number;
  quote: string;
}

const KINDS: Record<Language, string[]> = {
  javascript: ["if_statement", "ternary_expression", "switch_case", "pair"],
  python: ["if_statement", "elif_clause", "conditional_expression", "case_clause", "pair"],
  go: ["if_statement", "expression_case", "keyed_element"],
  rust: ["if_expression", "match_arm"],
  java: ["if_statement", "ternary_expression", "switch_rule", "switch_block_statement_group"],
};
const FUNCTION = /^(function|method)_(declaration|definition|item)$/;
const LOOKS_UP = /declarat|assignment|var_spec|subscript|index_expression|^attribute$/;
const LONGEST_ANSWER = 500;
const LONGEST_CONDITION = 20;
const WRAPPING = /^(return|case|Some|Ok|String|from|to_string|to_owned|into|vec|new|of|List)$/;
const COMPARES = /^(==|in|equals|includes|contains|matches)$/;
const EDGE_VALUE = /^(-?[01](\.0)?|.?|true|false|null|undefined|None|nil)$/;

/** A literal beside a sign that compares with it, or that leads from it to an answer. */
const ASKS = /==|\b(in|case|equals|includes|contains|matches)\b|["'`\d)\]]\s*(:|=>|->)/;

const isEdgeValue = (value: string): boolean => EDGE_VALUE.test(value) && !/^[2-9]$/.test(value);

/** Spares most source files a parse. A list or a condition may go on after its line. */
function mayAddAnswer(change: Change): boolean {
  const language = languageOf(change.path);
  const lines = change.head ? linesOf(change.head) : [];
  return addedLines(change).some(({ number, text }) => {
    const goesOn = /(\b(if|elif|case)\b.*|==.*)([([,|&=]|\b(and|or|in))\s*$|==\s*$/.test(text);
    const asked = goesOn ? lines.slice(number - 1, number + LONGEST_CONDITION).join("\n") : text;
    if (!language || !ASKS.test(asked)) return false;
    const tokens = tokenise(asked, language);
    const sign = tokens.findIndex((token) => /^(:|=>|->)$/.test(token));
    const isCondition = tokens.some((token) => COMPARES.test(token) || token === "case");
    return !valuesIn(isCondition ? tokens : tokens.slice(0, Math.max(sign, 0))).every(isEdgeValue);
  });
}

const isFixed = (tokens: Tokens): boolean =>
  tokens.some(isLiteral) &&
  tokens.every((token, at) => !isName(token) || WRAPPING.test(token) || tokens[at + 1] === ":");

function sidesOf(node: SyntaxNode, language: Language): [input: Tokens, output: Tokens] {
  const tokens = (part: SyntaxNode | null): Tokens => {
    const text = part?.text() ?? "";
    return text.length > LONGEST_ANSWER ? [] : tokenise(text, language);
  };
  const isTernary = node.kind() === "conditional_expression";
  const condition = isTernary ? node.child(2) : node.field("condition");
  if (condition) {
    const asked = tokens(condition);
    const output = tokens(isTernary ? node.child(0) : node.field("consequence"));
    return [
      asked.some((token) => COMPARES.test(token)) ? asked : [],
      output.slice(output.includes("=") ? output.indexOf("=") : 0),
    ];
  }
  const entry = tokens(node);
  const [input = [], ...output] = split(entry, entry.find((token) => /^(:|=>|->)$/.test(token)) ?? ":");
  return [input, output.flat()];
}

/** What is done with the table that an entry is in. One that is returned or passed on is a record, and no look-up. */
const holderOf = (entry: SyntaxNode): SyntaxNode | undefined =>
  entry
    .ancestors()
    .slice(1)
    .find((node) => !/^(composite_literal|expression_list|parenthesized_expression|as_expression)$/.test(kindOf(node)));

function answersIn(file: FileVersion, keep: (line: number) => boolean): FixedAnswer[] {
  const language = languageOf(file.path);
  const root = treeOf(file);
  if (!language || !root) return [];
  return nodesOfKind(root, KINDS[language]).flatMap((node) => {
    const line = firstLine(node);
    if (!keep(line) || isInlineTestLine(file, line)) return [];
    const [input, output] = sidesOf(node, language);
    const inputs = valuesIn(input);
    if (inputs.every(isEdgeValue) || !isFixed(output)) return [];
    const owner = node.ancestors().find((each) => FUNCTION.test(kindOf(each)));
    const isEntry = /^(pair|keyed_element)$/.test(kindOf(node));
    if (isEntry && !LOOKS_UP.test(kindOf(holderOf(node)))) return [];
    const group = (isEntry ? node.parent() : owner)?.id() ?? 0;
    return [
      {
        inputs,
        outputs: valuesIn(output),
        owner: owner ? nameOf(owner) : "",
        group,
        isEntry,
        line,
        quote: quoteOf(node),
      },
    ];
  });
}

/**
 * The fixed answers that a patch adds to code which had none. A function or table that already listed answers, or is
 * altogether new, is a mapping, and another entry in it is ordinary.
 */
export const newAnswersOf = derived((change: Change): FixedAnswer[] => {
  const { base, head } = change;
  if (!base || !head || roleOf(change.path) !== "source" || !mayAddAnswer(change)) return [];
  const added = answersIn(head, (line) => overlapsAdded(change, line));
  if (added.length === 0) return [];
  const older = new Set(answersIn(head, (line) => !overlapsAdded(change, line)).map(({ group }) => group));
  const mappings = new Set(answersIn(base, () => true).flatMap(({ owner, isEntry }) => (isEntry ? [] : owner)));
  const names = new Set(base.text?.match(/\w+/g));
  return added.filter(
    ({ owner, group, isEntry }) =>
      !older.has(group) && (isEntry || (!mappings.has(owner) && (!owner || names.has(owner)))),
  );
});
