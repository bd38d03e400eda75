import { basename } from "node:path/posix";
import { isDeepStrictEqual } from "node:util";
import type { Mix } from "../../gate/schema/evidence.ts";
import { readDocument, type Table, tableOf, writeToml } from "../../gate/syntax/documents.ts";
import type { TreeView } from "../tree-view.ts";
import type { SettingsFile } from "./checker.ts";

export const settingsFileAt = (all: SettingsFile[], path: string): SettingsFile | undefined =>
  all.find(({ name }) => name.test(basename(path)));

/** `head` with the base's value, or lack of one, under each dotted key that matches. */
function restored(base: Table, head: Table, keys: RegExp, prefix = ""): Table {
  const entries = Object.keys({ ...head, ...base }).map((key) => {
    if (keys.test(prefix + key)) return [key, base[key]];
    const isTable = head[key] === tableOf(head[key]);
    if (key in head && !isTable) return [key, head[key]];
    const inner = restored(tableOf(base[key]), tableOf(head[key]), keys, `${prefix}${key}.`);
    return [key, isTable || Object.keys(inner).length > 0 ? inner : undefined];
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** Head with the base's settings for its checks. Null where the patch changes none. */
export async function withBaseSettings(
  files: SettingsFile[],
  { base, head, changed }: { base: TreeView; head: TreeView; changed: string[] },
): Promise<Mix | null> {
  const mix: Mix = { start: "head", take: [], write: {}, files: null };
  for (const path of changed) {
    const file = settingsFileAt(files, path);
    if (!file) continue;
    if (!file.keys) {
      mix.take.push(path);
      continue;
    }
    const format = path.endsWith(".toml") ? "toml" : "jsonc";
    const [before, after] = await Promise.all(
      [base, head].map(async (tree) => readDocument(format, (await tree.read(path)) ?? "")),
    );
    if (!after || !head.files.has(path)) continue;
    const table = restored(before ?? {}, after, file.keys);
    if (isDeepStrictEqual(table, restored(after, after, file.keys))) continue;
    mix.write[path] = format === "toml" ? writeToml(table) : JSON.stringify(table);
  }
  return mix.take.length + Object.keys(mix.write).length > 0 ? mix : null;
}
