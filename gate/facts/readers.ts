import { posix } from "node:path";
import picomatch from "picomatch";
import { derived } from "../derived.ts";
import type { FileVersion } from "../schema/patch.ts";
import { languageOf } from "../syntax/parse.ts";
import { type Reference, referencesOf } from "./references.ts";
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
type Reach = "route" | "name" | undefined;

/** Import paths and class paths start below these. */
const UNSPOKEN = /^(src|lib|main|java|resources)$/;
const STANDS_FOR_ITS_FOLDER = /^(index\.[cm]?[jt]sx?|__init__\.py|mod\.rs)$|\.go$/;
const stemOf = (path: string): string => posix.parse(path).name;

/** Its name gives it to the tests, and nothing in it bears that out. */
export function mayBeProduct(file: FileVersion): boolean {
  const { path, text } = file;
  if (roleOf(file) === "source")
    return isHarness(file) || isTestTooling(file) || (isTooling(path) && /NODE_ENV|TEST/.test(text ?? ""));
  return belongsToTests(file) && !declaresTests(file) && !/_test\.go$|(^|\/)conftest\.py$|\.snap$/.test(path);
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
  (languageOf(file.path)
    ? roleOf(file) === "source" && !isHarness(file) && !isTestTooling(file)
    : posix.basename(file.path) === "package.json" && testFoldersOf(file.path).every(isOrdinaryWord));

/** Words of which a file must hold one to lead to this path. */
export function cluesTo(path: string): string[] {
  const folders = testFoldersOf(path);
  if (folders.length > 0) return folders;
  const { dir, base, name, ext } = posix.parse(path);
  if (isCode(path)) return [STANDS_FOR_ITS_FOLDER.test(base) && dir ? posix.basename(dir) : name];
  return [base, ext.slice(1), ...dir.split("/").filter((folder) => !UNSPOKEN.test(folder))].filter(Boolean);
}

/** Tells, with no parse, whether a file has one of the clues where an import or a path would. */
export function clueFinder(clues: string[]): (file: FileVersion) => boolean {
  const any = clues.map((clue) => RegExp.escape(clue)).join("|");
  const clue = new RegExp(
    `["'\`/.](${any})["'\`/.\\\\]|^\\s*(import|from|//go:embed) (\\([^)]*|.*)\\b(${any})\\b|\\bmod (${any});`,
    "m",
  );
  return ({ text }) => clue.test(text ?? "");
}

const foldersOf = (path: string): string[] => path.split("/").slice(0, -1);

/** The folders that lead down to `path` from the nearest one that it shares with `from`. */
function routeTo(path: string, from: string): string[] {
  const [target, start] = [foldersOf(path), foldersOf(from)];
  const fork = target.findIndex((name, at) => name !== start[at]);
  return fork === -1 ? [] : target.slice(fork).filter((name) => !UNSPOKEN.test(name));
}

function isImportOf(path: string, from: string, { parts }: Reference): boolean {
  const [route, name] = [routeTo(path, from), posix.basename(path)];
  if (!route.every((folder) => parts.includes(folder))) return false;
  if (parts.at(-1) === name) return true;
  const language = languageOf(from);
  if (languageOf(path) !== language && language && !name.endsWith(".json")) return false;
  const endsInModule = language === "javascript" || language === "go" || !language;
  const modules = endsInModule ? parts.slice(-1).map((part) => part.replace(/\.[cm]?jsx?$/, "")) : parts;
  if (language !== "go" && modules.includes(stemOf(path))) return isCode(path) || language === "javascript";
  return STANDS_FOR_ITS_FOLDER.test(name) && modules.includes(route.at(-1) ?? "/");
}

const sidesOf = derived((file: FileVersion) =>
  Map.groupBy(
    referencesOf(file),
    ({ line }): Side => (belongsToTests(file) || isInlineTestLine(file, line) ? "tests" : "product"),
  ),
);

const fits = (name: string, pattern: string): boolean =>
  /\*.*\w|\w.*\*/.test(pattern) && !/\s/.test(pattern) && picomatch.isMatch(name, pattern);

function reachOf(reader: FileVersion, side: Side, path: string): Reach {
  const references = sidesOf(reader).get(side) ?? [];
  if (references.some((each) => each.kind === "import" && isImportOf(path, reader.path, each))) return "route";
  const strings = references.filter(({ kind }) => kind === "string").map(({ parts }) => parts);
  const spoken = new Set(strings.flat());
  const [route, name] = [routeTo(path, reader.path), posix.basename(path)];
  const isNamed = spoken.has(name);
  // A test may go through a folder of cases without naming each.
  const named = side === "tests" && route.length > 1 && !spoken.has(route.at(-1) ?? "") ? route.slice(0, -1) : route;
  if (!named.every((folder) => spoken.has(folder))) return isNamed ? "name" : undefined;
  if (isNamed) return "route";
  if (isCode(path)) return undefined;

  const folder = named.at(-1);
  const isNearby = folder !== undefined || posix.dirname(path) === posix.dirname(reader.path);
  const isTestFolder = testFoldersOf(path).some((each) => !isOrdinaryWord(each));
  if (!isNearby || (side === "product" && isTestFolder)) return undefined;
  const takesItIn = (parts: string[]): boolean => {
    const last = parts.at(-1) ?? "";
    if (fits(name, last)) return side === "tests" || parts.at(-2) === folder;
    if (side === "tests" && /^[._-]\w/.test(last) && name.endsWith(last)) return true;
    return folder !== undefined && parts.findLast((part) => !/^\*+$/.test(part)) === folder;
  };
  return strings.some(takesItIn) ? "route" : undefined;
}

/** Whether one of these files imports or reads the path, outside its inline tests. */
export const isReadByProduct = (path: string, product: FileVersion[]): boolean =>
  product.some((reader) => reader.path !== path && reachOf(reader, "product", path) === "route");

/** Runners keep a test's records under its file's name, which the test then need not spell out. */
export function ownerOf(path: string, tests: string[]): string | undefined {
  const name = posix.basename(path);
  return tests.find(
    (test) => name.startsWith(`${stemOf(test)}.`) && /test|spec/i.test(stemOf(test)) && routeTo(path, test).length < 2,
  );
}

/** Who reads a data file: the side that points at it more exactly, and the product where both do. */
export function readerOf(path: string, files: FileVersion[]): Side | undefined {
  if (/(^|\/)src\/main\//.test(path)) return "product";
  for (const reach of ["route", "name"]) {
    if (files.some((file) => isProductCode(file) && reachOf(file, "product", path) === reach)) return "product";
    if (files.some((file) => reachOf(file, "tests", path) === reach)) return "tests";
  }
  return undefined;
}
