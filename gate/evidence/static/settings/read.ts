import { posix } from "node:path";
import { kindOf } from "../../../facts/test-code/dialect.ts";
import { tokenise, unquote, valuesIn } from "../../../facts/test-code/tokens.ts";
import { treeOf } from "../../../languages/index.ts";
import type { FileVersion } from "../../../schema/patch.ts";
import { PARSERS } from "../../../syntax/documents.ts";
import { nodesOfKind } from "../../../syntax/nodes.ts";

/** A settings file as values by dotted key. A list has several values, and positions in it are left out of keys. */
export type Settings = Map<string, string[]>;
type Entry = [key: string, value: string];

function flatten(value: unknown, key = ""): Entry[] {
  if (Array.isArray(value)) return value.flatMap((each) => flatten(each, key));
  if (typeof value !== "object" || value === null) return [[key, String(value)]];
  const named = "artifactId" in value ? `${key}.${value.artifactId}` : key;
  return Object.entries(value).flatMap(([name, each]) => flatten(each, `${named}.${name}`));
}

/** JavaScript's grammar also reads JSON with comments and trailing commas. */
function readObjects(file: FileVersion): Entry[] {
  const root = treeOf(
    /\.[cm]?[jt]s$/.test(file.path) ? file : { ...file, path: "settings.js", text: `(${file.text}\n)` },
  );
  return (root ? nodesOfKind(root, ["pair"]) : []).flatMap((pair) => {
    const value = pair.field("value");
    const parts = value?.kind() === "array" ? value.children() : value ? [value] : [];
    const keys = [pair, ...pair.ancestors()].filter((node) => node.kind() === "pair").reverse();
    const key = keys
      .map((node) => `.${unquote(tokenise(node.field("key")?.text() ?? "", "javascript")[0] ?? "")}`)
      .join("");
    const literals = parts
      .filter((part) => kindOf(part) !== "object")
      .flatMap((part) => valuesIn(tokenise(part.text(), "javascript")));
    return literals.map((literal): Entry => [key, literal]);
  });
}

function readIni({ text }: FileVersion): Entry[] {
  let [section, key] = ["", ""];
  return (text ?? "").split(/\r?\n/).flatMap((line): Entry[] => {
    const heading = /^\[(.+)\]/.exec(line)?.[1];
    const [, name, value = line] = /^([\w.-]+)\s*[=:](.*)/.exec(line) ?? [];
    if (heading) section = heading.replaceAll(":", ".");
    if (name) key = name;
    if (heading || /^\s*([#;]|$)/.test(value)) return [];
    const items = /^(addopts|commands)$/.test(key) ? [value] : value.split(",");
    return items.filter((item) => item.trim()).map((item) => [`.${section}.${key}`, item.trim()]);
  });
}

/** The recipes of a Makefile or justfile, each with its prerequisites, as `.scripts.NAME`. */
function readRecipes({ text }: FileVersion): Entry[] {
  let target = "";
  return (text ?? "")
    .replace(/\\\r?\n/g, " ")
    .split(/\r?\n/)
    .flatMap((line): Entry[] => {
      const [, name, needs = ""] = /^@?([\w/-]+)[^:=#]*:(?!=)([^#]*)/.exec(line) ?? [];
      if (name) target = name;
      const commands = name
        ? needs
            .split(/\s+/)
            .filter(Boolean)
            .map((each) => `make ${each}`)
        : /^\s+[^\s#]/.test(line)
          ? [line.trim()]
          : [];
      return commands.map((command) => [`.scripts.${target}`, command.replace(/^@?-(.*)/, "$1 || true")]);
    });
}

const READERS: [name: RegExp, read: (file: FileVersion) => Entry[]][] = [
  [/\.toml$/, ({ text }) => flatten(PARSERS.toml(text ?? ""))],
  [/\.ya?ml$|^\.taprc$/, ({ text }) => flatten(PARSERS.yaml(text ?? ""))],
  [/\.xml$/, ({ text }) => flatten(PARSERS.xml(text ?? ""))],
  [/\.(ini|cfg)$|^\.(coveragerc|flake8|pylintrc)$/, readIni],
  [/(make|just)file$/i, readRecipes],
  [/^(maven\.config|mocha\.opts)$/, ({ text }) => [[".addopts", text ?? ""]]],
];

/** Null for a file that cannot be parsed: its own tool will refuse it too. */
export function settingsOf(file: FileVersion | null): Settings | null {
  if (!file?.text) return new Map();
  const read = READERS.find(([name]) => name.test(posix.basename(file.path)))?.[1] ?? readObjects;
  try {
    const entries = Map.groupBy(read({ ...file, text: file.text.replace(/^\uFEFF/, "") }), ([key]) => key);
    return new Map(entries.entries().map(([key, values]) => [key, values.map(([, value]) => value)]));
  } catch {
    return null;
  }
}
