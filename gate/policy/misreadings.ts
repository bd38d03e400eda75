import { type Document, isAlias, isPair, isScalar, visit } from "yaml";
import { nameOf } from "./spellings.ts";

export interface Misreading {
  offset: number;
  message: string;
}

/** What YAML's own errors would not name. */
const BAD_PASTES = [
  { sign: /[\0\uFFFD]/, message: "this is not UTF-8 text: save it as UTF-8" },
  { sign: /^[^#\n]*\u00A0/m, message: "there are no-break spaces here: use plain ones" },
  { sign: /^```/m, message: "remove the Markdown fence" },
];

/** Valid YAML that would be read as something other than what was meant, by the setting that it stands in. */
const SLIPS: { settings: RegExp; text: RegExp; cure: string }[] = [
  { settings: /^(match|directory|report|setup|command)$/, text: /^[“‘].*[”’]$/, cure: "use straight quotes" },
  { settings: /^(match|agents)$/, text: /^[^{}]*,/, cure: "write several as a list: [a, b]" },
  { settings: /^match$/, text: /^!/, cure: "a glob cannot be negated: add a later entry for the exception" },
];

/** The first place where the file is not YAML, or says what its writer cannot have meant. */
export function firstMisreading(text: string, document: Document): Misreading | undefined {
  const paste = BAD_PASTES.find(({ sign }) => sign.test(text));
  if (paste) return { offset: text.search(paste.sign), message: paste.message };
  return [
    ...slipsIn(document),
    ...document.errors.map(({ code, pos: [offset], message }) => ({
      offset,
      message: code === "MULTIPLE_DOCS" ? "a second document starts here: remove the `---`" : message,
    })),
  ][0];
}

function slipsIn(document: Document): Misreading[] {
  const slips: Misreading[] = [];
  visit(document, {
    Node(role, node, ancestors) {
      const offset = node.range?.[0] ?? 0;
      const isStar = isAlias(node) && !node.resolve(document);
      const opener = isStar ? "*" : node.tag?.startsWith("!") && "!";
      if (opener) slips.push({ offset, message: `YAML needs quotes around a value that starts with ${opener}` });
      if (role === "key" || !isScalar(node)) return;
      const [name, value] = [nameOf(ancestors.findLast(isPair)?.key), String(node.value)];
      const slip = SLIPS.find(({ settings, text }) => settings.test(name) && text.test(value));
      if (slip) slips.push({ offset, message: `${name} is ${JSON.stringify(value)}: ${slip.cure}` });
    },
  });
  return slips;
}
