import { posix } from "node:path";
import picomatch from "picomatch";
import { derived } from "../derived.ts";
import { languageFor } from "../languages/index.ts";
import type { FileVersion } from "../schema/patch.ts";
import { foldersOf, isNamedAs, liesIn } from "./path-names.ts";
import { manifestAt, referencesOf } from "./references.ts";
import {
  belongsToTests,
  declaresTests,
  isCode,
  isHarness,
  isManifest,
  isOrdinaryWord,
  isTestTooling,
  isTooling,
  roleOf,
  testFoldersOf,
} from "./roles.ts";
import { isInlineTestLine } from "./test-code/inline.ts";

type Side = NonNullable<FileVersion["readBy"]>;
/** `route` names every folder on the way to the file. `name` could mean a namesake elsewhere. */
type Match = "route" | "name" | undefined;

/** What is filled in at run time, in a template or a format. */
const PLACEHOLDER = /\$?\{[^{}]*\}|%[sdv]/g;
const stemOf = (path: string): string => posix.parse(path).name;
const isSpoken = (folder: string): boolean => !isNamedAs("importRoots", folder);

/** Its name suggests a test file, but the product could import or read it. */
export function mayBeProduct(file: FileVersion): boolean {
  const { path, text } = file;
  if (roleOf(file) === "source")
    return isHarness(file) || isTestTooling(file) || (isTooling(path) && /NODE_ENV|TEST/.test(text ?? ""));
  return belongsToTests(file) && !isNamedAs("onlyForTests", path);
}

/** Data that either the product or a test may read. */
export const mayBeExpectation = (file: FileVersion): boolean =>
  !isCode(file.path) &&
  !isManifest(file.path) &&
  !isHarness(file) &&
  !belongsToTests(file) &&
  !file.readBy &&
  file.kind !== "gitlink";

export const isProductCode = (file: FileVersion | { path: string }): boolean =>
  !isTooling(file.path) &&
  (languageFor(file.path)
    ? roleOf(file) === "source" && !isHarness(file) && !isTestTooling(file)
    : !!manifestAt(file.path)?.entriesIn && testFoldersOf(file.path).every(isOrdinaryWord));

/** The last word of an import of this file. */
const moduleNameOf = (path: string): string =>
  (isNamedAs("standsForFolder", path) && foldersOf(path).findLast(isSpoken)) || stemOf(path);

/** Code has to be named. So has data in a folder of tests: a product that lists such a folder only means to skip it. */
const mustBeNamed = (path: string, side: Side): boolean =>
  isCode(path) || (side === "product" && !testFoldersOf(path).every(isOrdinaryWord));

/** Words of which a file must hold one to lead to this path. */
export function cluesTo(path: string): string[] {
  if (mustBeNamed(path, "product")) return [moduleNameOf(path), posix.basename(path), `/${stemOf(path)}`];
  return [stemOf(path), posix.extname(path).slice(1), ...foldersOf(path).filter(isSpoken)].filter(Boolean);
}

/** The folders that lead down to `path` from the nearest one that it shares with `from`. */
function routeTo(path: string, from: string): string[] {
  const [target, start] = [foldersOf(path), foldersOf(from)];
  const fork = target.findIndex((name, at) => name !== start[at]);
  return fork === -1 ? [] : target.slice(fork).filter(isSpoken);
}

/** Searches a file for each text only once, since the paths of one patch share their folders. */
const searchIn = derived((file: FileVersion) => {
  const found = new Map<string, boolean>();
  return (text: string): boolean => found.get(text) ?? !!found.set(text, !!file.text?.includes(text)).get(text);
});

/** Whether a file's text has all the words that a route to the path has. One that lacks them need not be parsed. */
export function hasWordsFor(path: string, reader: FileVersion, side: Side): boolean {
  if (reader.path === path) return false;
  const [has, route] = [searchIn(reader), routeTo(path, reader.path)];
  if (!mustBeNamed(path, side)) {
    const isNearby = route.length > 0 || posix.dirname(path) === posix.dirname(reader.path);
    const needed = side === "tests" && route.length > 1 ? route.slice(0, -1) : route;
    return needed.every(has) && (isNearby || has(stemOf(path)));
  }
  const isPartOfString = (name: string): boolean => [..."/\\\"'`"].some((end) => has(name + end));
  if (route.every(isPartOfString) && has(posix.basename(path))) return true;
  if (!mayImport(reader.path, path)) return false;
  const hasFolder = languageFor(reader.path)?.imports?.areStrings ? isPartOfString : has;
  return route.every(hasFolder) && (has(moduleNameOf(path)) || (route.length === 0 && has(stemOf(path))));
}

/** Whether the one's language can import the other without its ending. A manifest can name code of any language. */
function mayImport(from: string, path: string): boolean {
  const language = languageFor(from);
  if (!language) return isCode(path);
  if (languageFor(path) === language) return language.imports?.canImport?.(from, path) ?? true;
  return !!language.imports?.dataEndings?.includes(posix.extname(path));
}

function isImportOf(path: string, from: string, parts: string[]): boolean {
  const [route, name, last = ""] = [routeTo(path, from), posix.basename(path), parts.at(-1)];
  if (!route.every((folder) => parts.includes(folder))) return false;
  if (last === name) return true;
  if (!mayImport(from, path)) return false;
  // An import may have the ending of what the file is compiled to.
  const module = languageFor(last) ? stemOf(last) : last;
  return module === stemOf(path) || (isNamedAs("standsForFolder", path) && module === route.at(-1));
}

/** A file's imports and strings as the parts of a path, by the side that they serve. */
const pathsIn = derived((file: FileVersion) => {
  const paths = referencesOf(file).map(({ kind, text, line }) => ({
    kind,
    line,
    parts: text
      .replace(PLACEHOLDER, "*")
      .split(/[/\\]/)
      .filter((part) => !/^\.*$/.test(part)),
  }));
  const isOfTests = belongsToTests(file) && file.readBy !== "product";
  return Map.groupBy(paths, ({ line }): Side => (isOfTests || isInlineTestLine(file, line) ? "tests" : "product"));
});

const fits = (name: string, pattern: string): boolean =>
  /\*.*\w|\w.*\*/.test(pattern) && !/\s/.test(pattern) && picomatch.isMatch(name, pattern);

const imports = (reader: FileVersion, side: Side, path: string): boolean =>
  !!pathsIn(reader)
    .get(side)
    ?.some(({ kind, parts }) => kind === "import" && isImportOf(path, reader.path, parts));

function matchOf(reader: FileVersion, side: Side, path: string): Match {
  if (imports(reader, side, path)) return "route";
  const references = pathsIn(reader).get(side) ?? [];
  const strings = references.filter(({ kind }) => kind === "string").map(({ parts }) => parts);
  const spoken = new Set(strings.flat());
  const [route, name] = [routeTo(path, reader.path), posix.basename(path)];
  const isNamed = spoken.has(name);
  // A test may go through a folder of cases without naming each.
  const named = side === "tests" && route.length > 1 && !spoken.has(route.at(-1) ?? "") ? route.slice(0, -1) : route;
  if (!named.every((folder) => spoken.has(folder))) return isNamed ? "name" : undefined;
  if (isNamed) return "route";
  if (mustBeNamed(path, side)) return undefined;

  const folder = named.at(-1);
  const isNearby = folder !== undefined || posix.dirname(path) === posix.dirname(reader.path);
  if (!isNearby) return undefined;
  const takesItIn = (parts: string[]): boolean => {
    const last = parts.at(-1) ?? "";
    if (fits(name, last)) return side === "tests" || parts.at(-2) === folder;
    if (side === "tests" && /^[._-]\w/.test(last) && name.endsWith(last)) return true;
    return folder !== undefined && parts.findLast((part) => !/^\*+$/.test(part)) === folder;
  };
  return strings.some(takesItIn) ? "route" : undefined;
}

const leadsTo = (reader: FileVersion, side: Side, path: string): boolean =>
  hasWordsFor(path, reader, side) && matchOf(reader, side, path) === "route";

const names = (reader: FileVersion, side: Side, path: string): boolean =>
  !!reader.text?.includes(posix.basename(path)) && matchOf(reader, side, path) === "name";

/** The doubtful files that the product imports or reads, outside its inline tests, and so on from those. */
export function readByProduct(files: FileVersion[]): Set<string> {
  const read = new Set<string>();
  const doubtful = files.filter(mayBeProduct);
  const product = files.filter(isProductCode);
  for (const reader of product) {
    for (const file of doubtful) {
      if (read.has(file.path) || !leadsTo(reader, "product", file.path)) continue;
      // A product names test files for many reasons, such as to skip them. Only an import runs one.
      if (!imports(reader, "product", file.path) && declaresTests(file)) continue;
      read.add(file.path);
      product.push({ ...file, readBy: "product" });
    }
  }
  return read;
}

/** Runners keep a test's records under its file's name, which the test then need not spell out. */
export function ownerOf(path: string, tests: string[]): string | undefined {
  const name = posix.basename(path);
  return tests.find(
    (test) => name.startsWith(`${stemOf(test)}.`) && /test|spec/i.test(stemOf(test)) && routeTo(path, test).length < 2,
  );
}

/** Who reads a data file: the side that points at it more exactly, and the product where both do. */
export function readerOf(path: string, files: FileVersion[]): Side | undefined {
  if (liesIn("packaged", path)) return "product";
  for (const points of [leadsTo, names]) {
    if (files.some((file) => isProductCode(file) && points(file, "product", path))) return "product";
    if (files.some((file) => points(file, "tests", path))) return "tests";
  }
  return undefined;
}
