import { type Document, isScalar, isSeq, type Pair, visit, YAMLSeq } from "yaml";

/** The settings whose values are the user's own text. All other names and values are words of ours. */
const FREE_TEXT = ["match", "directory", "setup", "command", "report"];
const PATHS = ["match", "directory", "report"];
/** Each is left with no value when its entries are commented out. */
const SECTIONS = ["rules", "tests", "paths", "agents", "budget"];
const SWITCHES = ["paused", "self_approval"];
const POSITIONS: Record<string, boolean> = { true: true, yes: true, on: true, false: false, no: false, off: false };
const AMOUNTS = ["timeout", "minutes", "steps", "tokens", "tasks_per_day"];
/** One comma, as in 1,500, may be a decimal mark, and is left to be refused. */
const AMOUNT = /^\d+(_\d{3})*$|^\d+\.\d\d?$|^\d+(,\d{3}){2,}$/;

/** A setting's name, or a rule's, as the schema spells it. */
export function nameOf(key: unknown): string {
  const name = String(key).toLowerCase();
  return name.includes("/") ? name.replaceAll("_", "-") : name.replaceAll("-", "_");
}

/** Rewrites the spellings that can mean only one thing. Nodes keep their places, so that errors can name a line. */
export function respell(document: Document): void {
  visit(document, {
    Pair(_, pair) {
      const name = nameOf(pair.key);
      const isEmpty = isScalar(pair.value) && pair.value.value === null;
      if (isEmpty && SECTIONS.includes(name)) return visit.REMOVE;
      if (isScalar(pair.key)) pair.key.value = name;
      if (name === "agents") wrapInList(pair);
      for (const node of isSeq(pair.value) ? pair.value.items : [pair.value]) {
        if (isScalar(node) && typeof node.value === "string") node.value = valueOfSetting(name, node.value);
      }
      return undefined;
    },
  });
}

function wrapInList(pair: Pair): void {
  if (!isScalar(pair.value)) return;
  const list = new YAMLSeq();
  list.add(pair.value);
  pair.value = list;
}

function valueOfSetting(name: string, text: string): unknown {
  if (PATHS.includes(name)) return text.replace(/\\(?=[\p{L}\d*]|$)/gu, "/");
  if (FREE_TEXT.includes(name)) return text;
  if (name === "agents") return text.replace(/^@/, "");
  if (AMOUNTS.includes(name) && AMOUNT.test(text)) return Number(text.replace(/[_,]/g, ""));
  const word = text.toLowerCase();
  return SWITCHES.includes(name) ? (POSITIONS[word] ?? word) : word;
}
