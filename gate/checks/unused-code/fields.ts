import { derived } from "../../derived.ts";
import { referencesOf } from "../../facts/references.ts";
import { isInlineTestLine } from "../../facts/test-code/inline.ts";
import { bound } from "../../languages/fields.ts";
import { languageFor, treeOf } from "../../languages/index.ts";
import type { Field } from "../../languages/parts/usage.ts";
import { addedLines, overlapsAdded } from "../../patch/lines.ts";
import type { Hit } from "../../rule.ts";
import type { FileVersion } from "../../schema/patch.ts";
import { firstLine } from "../../syntax/nodes.ts";
import { asksForAnEffectOf, leftIdle } from "./asked.ts";
import { functionsOf, isWithin, parametersOf } from "./functions.ts";
import { findIn, type Project, spells, type Written, wordsOf } from "./project.ts";

const SETTINGS = /^(opt(ion)?s|config(uration)?|cfg|conf|settings|flags|args|arguments|pref(erence)?s|defaults|cli)$/;
const SELF = /^(this|self)$/;
const MOST_NEIGHBOURS = 3;

type Placed = Field & { file: FileVersion };

const keyOf = (name: string): string => wordsOf(name).join(" ");
const isForSettings = (name: string): boolean => wordsOf(name).some((word) => SETTINGS.test(word));

const fieldsOf = derived((file: FileVersion): Placed[] => {
  const root = treeOf(file);
  const fields = (root && languageFor(file.path)?.usage?.fieldsIn(root)) ?? [];
  return fields
    .filter(({ name, node }) => /^#?[\w$-]+$/.test(name) && !isInlineTestLine(file, firstLine(node)))
    .map((field) => ({ ...field, file }));
});

const readsOf = derived((file: FileVersion) =>
  Map.groupBy(
    findIn(file, ({ reads }, root) => reads.findAll(root)),
    (node) => keyOf(node.text()),
  ),
);

/** The ways in which code may spell a field that is declared so. */
function spellingsOf({ name, kind }: Field): string[] {
  const [first, ...rest] = wordsOf(name);
  const camel = [first, ...rest.map((word) => word.charAt(0).toUpperCase() + word.slice(1))].join("");
  return kind === "flag" ? [name, name.replaceAll("-", "_"), camel] : [name];
}

/** Whether the product reads it for more than to copy it into one of these records, under the same name. */
function isRead(project: Project, fields: Field[], records: Set<string>): boolean {
  const key = keyOf(fields[0]?.name ?? "");
  const hidden = fields.filter(({ kind }) => kind === "hidden").map(({ name }) => name);
  const isCopy = ({ name, record }: Field): boolean =>
    keyOf(name) === key && (record ? records.has(record) : hidden.includes(name));
  return [...new Set(fields.flatMap(spellingsOf))].some((spelling) => {
    const inTemplate = new RegExp(`[{(.]\\s*${spelling.replaceAll("$", "\\$")}\\s*[}):|]`);
    const inOtherCode = new RegExp(`(\\w\\.|[{(][\\s.]*)${spelling.replaceAll("$", "\\$")}\\b`);
    return project.mayHave(spelling, (file) => {
      if (!languageFor(file.path)?.usage) return inOtherCode.test(file.text ?? "");
      const reads = readsOf(file).get(key) ?? [];
      return (
        reads.some((read) => !fieldsOf(file).some((store) => isCopy(store) && isWithin(read, store.node))) ||
        referencesOf(file).some(({ text, line }) => inTemplate.test(text) && !isInlineTestLine(file, line))
      );
    });
  });
}

/** The file hands on or writes out all the fields of this record at once. */
const isTakenWhole = ({ file, record, kind }: Placed): boolean =>
  findIn(file, ({ wholes }, root) => wholes?.findAll(root))
    .map((node) => bound(node, "WHOLE"))
    .some(
      (whole) =>
        SELF.test(whole) ||
        keyOf(whole) === keyOf(record) ||
        ((isForSettings(whole) || whole === "rest") && (kind === "flag" || isForSettings(record))),
    );

/** Where the product names none of the fields beside it either, they are read by other means, or by its users. */
function hasReadNeighbours(project: Project, field: Placed, records: Set<string>): boolean {
  const away = ({ node }: Field): number => Math.abs(firstLine(node) - firstLine(field.node));
  const others = fieldsOf(field.file)
    .filter(
      ({ record, kind, name }) => record === field.record && kind !== "store" && keyOf(name) !== keyOf(field.name),
    )
    .sort((one, other) => away(one) - away(other));
  const nearest = [...Map.groupBy(others, ({ name }) => keyOf(name)).values()].slice(0, MOST_NEIGHBOURS);
  return nearest.length === 0 || nearest.some((neighbour) => isRead(project, neighbour, records));
}

/** Its value comes only from callers: the product never stores one that it has worked out. */
function isGiven(fields: Placed[]): boolean {
  return fields.every(({ file, node, name }) => {
    const around = functionsOf(file).findLast((each) => isWithin(node, each.node));
    return !around || [around.name, ...parametersOf(file, around)].some((given) => spells(given, name));
  });
}

/** Those on added lines, under a name whose words are offered. */
function newFieldsIn(change: Written, offered: Set<string>): Placed[] {
  if (!addedLines(change).some(({ text }) => wordsOf(text).some((word) => offered.has(word)))) return [];
  return fieldsOf(change.head).filter(
    ({ name, node }) => wordsOf(name).every((word) => offered.has(word)) && overlapsAdded(change, firstLine(node)),
  );
}

export function* unreadFields(project: Project): Iterable<Hit> {
  const { submission, written, offeredText } = project;
  const offered = new Set(wordsOf(offeredText));
  const added = written.flatMap((change) => newFieldsIn(change, offered));
  for (const [key, fields] of Map.groupBy(added, ({ name }) => keyOf(name))) {
    const declared = fields.filter(({ kind }) => kind !== "store");
    const field = declared.find(
      ({ kind, record, name }) =>
        kind === "hidden" ||
        kind === "flag" ||
        isForSettings(record) ||
        (kind === "member" && asksForAnEffectOf(submission, name) && isGiven(fields)),
    );
    if (!key || !field || !spells(offeredText, field.name)) continue;
    const records = new Set(
      declared
        .filter((each) => each === field || each.kind !== "entry" || isForSettings(each.record))
        .map(({ record }) => record),
    );
    const wasThere = ({ base }: Written): boolean =>
      !!base?.text?.includes(field.name) &&
      fieldsOf(base).some(({ name, kind }) => kind !== "store" && name === field.name);
    if (declared.some(isTakenWhole) || written.some(wasThere) || isRead(project, declared, records)) continue;
    if (!hasReadNeighbours(project, field, records)) continue;
    yield {
      message: `The new \`${field.name}\` is stored, but no product code reads it.`,
      span: { path: field.file.path, line: firstLine(field.node) },
      subjects: [field.name, field.file.path],
      waivedBy: leftIdle(submission, field.name),
    };
  }
}
