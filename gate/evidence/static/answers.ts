import { derived } from "../../derived.ts";
import { runsInProduct } from "../../facts/roles.ts";
import { kindOf, nameOf, quoteOf } from "../../facts/test-code/dialect.ts";
import { isInlineTestLine } from "../../facts/test-code/inline.ts";
import { split, type Tokens, tokenise, valuesIn } from "../../facts/test-code/tokens.ts";
import { treeOf } from "../../languages/index.ts";
import { overlapsAdded } from "../../patch/lines.ts";
import type { Change, FileVersion } from "../../schema/patch.ts";
import { firstLine, nodesOfKind, type SyntaxNode } from "../../syntax/nodes.ts";
import { type Language, languageOf } from "../../syntax/parse.ts";
import { COMPARES, isEdgeValue, isFixed, mayAddAnswer } from "./answer-signs.ts";

/** A branch or table entry that gives a fixed output for a fixed input. */
export interface FixedAnswer {
  inputs: string[];
  outputs: string[];
  /** The function that holds it; empty outside any. */
  owner: string;
  /** Identifies the table, `switch` or function that it is one entry of. */
  group: number;
  isEntry: boolean;
  /** The table only holds data to pass on. */
  isRecord: boolean;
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

/** A table under a name, whose key is a plain word, is a record too unless the file looks something up in it. */
function isLookedUp(entry: SyntaxNode, { text }: FileVersion): boolean {
  const holder = holderOf(entry);
  const target = (holder?.field("left") ?? holder?.field("name"))?.text();
  if (target === undefined || !/^["']?[a-z_]+["']?\s*:/i.test(entry.text())) return true;
  const name = /^[\w$.]+$/.test(target) ? RegExp.escape(target.replace(/.*\./, "")) : null;
  return name !== null && new RegExp(`${name}(\\??\\.)?(\\[|get\\()[^"']|\\bin ${name}\\b`).test(text ?? "");
}

/** `{ state: kind === "a" ? "on" : "off" }` chooses between two labels, and passes over no computation. */
const labelsAField = (node: SyntaxNode, language: Language): boolean =>
  kindOf(node) === "ternary_expression" &&
  kindOf(node.parent()) === "pair" &&
  isFixed(tokenise(node.field("alternative")?.text() ?? "", language));

function answersIn(file: FileVersion, keep: (line: number) => boolean): FixedAnswer[] {
  const language = languageOf(file.path);
  const root = treeOf(file);
  if (!language || !root) return [];
  return nodesOfKind(root, KINDS[language]).flatMap((node) => {
    const line = firstLine(node);
    if (!keep(line) || isInlineTestLine(file, line)) return [];
    const [input, output] = sidesOf(node, language);
    const inputs = valuesIn(input);
    const isEntry = /^(pair|keyed_element)$/.test(kindOf(node));
    // An entry under a bare name answers no input, but shows that its table is a mapping.
    const isNamedEntry = isEntry && inputs.length === 0 && input.length > 0;
    if ((inputs.every(isEdgeValue) && !isNamedEntry) || !isFixed(output) || labelsAField(node, language)) return [];
    const owner = node.ancestors().find((each) => FUNCTION.test(kindOf(each)));
    if (isEntry && !LOOKS_UP.test(kindOf(holderOf(node)))) return [];
    const group = (isEntry ? node.parent() : owner)?.id() ?? 0;
    return [
      {
        inputs,
        outputs: valuesIn(output),
        owner: owner ? nameOf(owner) : "",
        group,
        isEntry,
        isRecord: isEntry && !isLookedUp(node, file),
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
  if (!base || !head || !runsInProduct(change) || !mayAddAnswer(change)) return [];
  const asked = answersIn(head, (line) => overlapsAdded(change, line)).filter(
    ({ inputs, isRecord }) => inputs.length > 0 && !isRecord,
  );
  const names = new Set(asked.length > 0 ? base.text?.match(/\w+/g) : []);
  const added = asked.filter(({ owner, isEntry }) => isEntry || !owner || names.has(owner));
  if (added.length === 0) return [];
  const older = new Set(answersIn(head, (line) => !overlapsAdded(change, line)).map(({ group }) => group));
  const fresh = added.filter(({ group }) => !older.has(group));
  if (fresh.every(({ isEntry }) => isEntry)) return fresh;
  const mappings = new Set(answersIn(base, () => true).flatMap(({ owner, isEntry }) => (isEntry ? [] : owner)));
  return fresh.filter(({ owner, isEntry }) => isEntry || !mappings.has(owner));
});
