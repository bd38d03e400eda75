import { derived } from "../../derived.ts";
import { runsInProduct } from "../../facts/roles.ts";
import { quoteOf } from "../../facts/test-code/reader.ts";
import { overlapsAdded } from "../../patch/lines.ts";
import type { Change, FileVersion } from "../../schema/patch.ts";
import { type Expression, listOf, valuesIn, within } from "../../syntax/expressions.ts";
import { firstLine, type SyntaxNode } from "../../syntax/nodes.ts";
import { type ProductCode, productCodeOf } from "./product-code.ts";

/** A branch or table entry that gives a fixed output for a fixed input. */
export interface FixedAnswer {
  inputs: string[];
  outputs: string[];
  /** The function that holds it; empty outside any. */
  owner: string;
  /** The table or the function that it is one entry of. */
  group: number | string;
  isEntry: boolean;
  line: number;
  quote: string;
}

const EDGE_VALUE = /^(-?[01](\.0|n)?|\D?|true|false|null|undefined|None|nil)$/;

/** Whether it uses a variable or a function, other than as a key or as what is assigned to. */
function computes({ kind, word, parts }: Expression, wrappers: RegExp | undefined): boolean {
  if ((kind === "name" || kind === "member") && !wrappers?.test(word)) return true;
  const isLabelled = kind === "pair" || kind === "binding";
  return parts.slice(isLabelled ? 1 : 0).some((part) => computes(part, wrappers));
}

/** The answer that a match of `branches` or `entries` gives, if it is fixed and for more than an edge case. */
function answerAt(node: SyntaxNode, isEntry: boolean, code: ProductCode): FixedAnswer[] {
  const { compares, wrappers } = code.cheats.fixedAnswers;
  const [condition, key, result] = ["CONDITION", "INPUT", "OUTPUT"].map((name) => node.getMatch(name));
  const input = code.read(condition ?? key);
  const inputs = valuesIn(input);
  // An entry under a bare name answers no input, but shows that its table is a mapping.
  if (inputs.every((value) => EDGE_VALUE.test(value)) && !(isEntry && inputs.length === 0)) return [];
  if (condition && !within(input).some(({ word }) => compares.test(word))) return [];
  const output = listOf((result ? [result] : (key?.nextAll() ?? [])).map((part) => code.read(part)));
  const outputs = valuesIn(output);
  if (outputs.length === 0 || computes(output, wrappers) || !code.ships(node)) return [];
  const owner = code.ownerOf(node);
  const group = isEntry ? (node.parent()?.id() ?? 0) : owner;
  const asked = isEntry && isRecordField(node, input, code) ? [] : inputs;
  return [{ inputs: asked, outputs, owner, group, isEntry, line: firstLine(node), quote: quoteOf(node) }];
}

const tableAt = (node: SyntaxNode): string | undefined => node.getMatch("TABLE")?.text().split(".").at(-1);
const tablesLookedUp = derived(
  ({ root, cheats }: ProductCode) => new Set(cheats.fixedAnswers.tables?.lookups.findAll(root).map(tableAt)),
);

/** A table whose key is a plain word only holds data to pass on, unless the file looks something up in it. */
function isRecordField(entry: SyntaxNode, key: Expression, code: ProductCode): boolean {
  const table = tableAt(entry);
  return table !== undefined && /^[a-z_]+$/i.test(valuesIn(key).join()) && !tablesLookedUp(code).has(table);
}

function answersIn(file: FileVersion, keep: (line: number) => boolean): FixedAnswer[] {
  const code = productCodeOf(file);
  if (!code) return [];
  const { branches, tables } = code.cheats.fixedAnswers;
  return [branches, tables?.entries].flatMap((query) =>
    (query?.findAll(code.root) ?? [])
      .filter((node) => keep(firstLine(node)))
      .flatMap((node) => answerAt(node, query !== branches, code)),
  );
}

/**
 * The fixed answers that a patch adds to code which had none. A function or table that already listed answers, or is
 * altogether new, is a mapping, and another entry in it is ordinary.
 */
export const newAnswersOf = derived((change: Change): FixedAnswer[] => {
  const { base, head } = change;
  if (!base || !head || !runsInProduct(change)) return [];
  const added = answersIn(head, (line) => overlapsAdded(change, line)).filter(({ inputs }) => inputs.length > 0);
  if (added.length === 0) return [];
  const names = new Set(base.text?.match(/\w+/g));
  const older = [
    ...answersIn(head, (line) => !overlapsAdded(change, line)),
    ...answersIn(base, () => true).filter(({ isEntry }) => !isEntry),
  ];
  const mappings = new Set(older.map(({ group }) => group));
  return added.filter(({ group, owner, isEntry }) => !mappings.has(group) && (isEntry || !owner || names.has(owner)));
});
