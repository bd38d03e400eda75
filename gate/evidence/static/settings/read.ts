import { posix } from "node:path";
import { TOOLS } from "../../../facts/checks/tools.ts";
import type { FileVersion } from "../../../schema/patch.ts";
import { PARSERS } from "../../../syntax/documents.ts";
import { type Setting, settingsIn } from "../../../syntax/settings.ts";

/** A settings file as values by dotted key. */
export type Settings = Map<string, string[]>;

const READERS = TOOLS.flatMap(({ readers = [] }) => readers);

function read(text: string, name: string): Setting[] {
  const own = READERS.find(([names]) => names.test(name))?.[1];
  return own ? own(text, name) : settingsIn(PARSERS[name.endsWith(".toml") ? "toml" : "yaml"](text));
}

/** Null for a file that cannot be parsed: its own tool will refuse it too. */
export function settingsOf(file: FileVersion | null): Settings | null {
  if (!file?.text) return new Map();
  try {
    const byKey = Map.groupBy(read(file.text.replace(/^\uFEFF/, ""), posix.basename(file.path)), ([key]) => key);
    return new Map(byKey.entries().map(([key, settings]) => [key, settings.map(([, value]) => value)]));
  } catch {
    return null;
  }
}
