import { languageFor } from "../languages/index.ts";
import type { Change, FileVersion } from "../schema/patch.ts";
import { foldersOf, isNamedAs, liesIn } from "./path-names.ts";
import { testFileOf, testsOf } from "./test-code/reader.ts";

/** What a file is for. Rules use it as context; none holds a patch for its roles alone. */
export type Role = "test" | "test-support" | "fixture" | "lock" | "docs" | "config" | "source" | "other";

/** A change, one side of it, or an unchanged file. Pass the most that you have: a path alone says least. */
export type AnyFile = Change | FileVersion | { path: string };
type Known = FileVersion | { path: string; readBy?: undefined };

const DOCS = /\.(md|mdx|markdown|rst|adoc|txt)$|(^|\/)(LICEN[CS]E|NOTICE|AUTHORS|CHANGELOG|CHANGES|README)$/i;
const DOCS_FOLDER = /(^|\/)(docs?|documentation|changelog\.d|changes|\.changeset|\.github)\//i;
const WELL_KNOWN_TEXT = /(^|\/)(README|LICEN[CS]E|NOTICE|AUTHORS|CHANGE|CONTRIBUT|COPYING|HISTORY|NEWS)[^/]*$/i;
const PICTURE = /\.(png|jpe?g|gif|svg|webp)$/i;
const CODE_FOLDER = /(^|\/)(src|lib)\//;

const SUPPORT_NAME = /(^|\/|[._-])(_*(helpers?|utils?|support|common|mocks?)_*|setup|teardown)(\/|\.[^/]+$)/i;

const TEST_FOLDER = /^(tests?|__tests__|__mocks__|integration[-_]tests?|spec|e2e)$/i;
const DATA_FOLDER = /^(test[-_]?data|_*fixtures?_*|_*snapshots?_*|cassettes|golden)$/i;
/** Products have folders of these names too. */
const ORDINARY_WORD = /^(spec|e2e|fixtures?|snapshots?|cassettes|golden)$/i;
const HOLDS_RECORDS = /^(snapshots?|cassettes|golden)$/i;
const SELDOM_RUN =
  /^_*(test[-_]?data|fixtures?|snapshots?|golden|cassettes|examples?|samples?|demos?|docs?|tests?|spec|vendor|third[-_]party|archived?|attic)_*$/i;
const MADE_BY_TOOLS = /(^|\/)(dist|vendor|generated|gen)\/|[._](min|pb|pb2|gen|generated)\.|\.(svg|map)$/;
const PACKAGES = /^(packages|crates|apps|libs|modules|services)$/;

const known = (file: AnyFile): Known => ("hunks" in file ? (file.head ?? file.base ?? file) : file);

/** The folders above a path whose names speak of tests, outermost first. A package may be called anything. */
export function testFoldersOf(path: string): string[] {
  if (liesIn("product", path) && !liesIn("tests", path)) return [];
  const folders = foldersOf(path);
  const isPackage = (at: number): boolean =>
    PACKAGES.test(folders[at - 1] ?? "") && (ORDINARY_WORD.test(folders[at] ?? "") || folders[at + 1] === "src");
  return folders.filter((name, at) => (TEST_FOLDER.test(name) || DATA_FOLDER.test(name)) && !isPackage(at));
}

/** Such as a README. It stays documentation even where code names it, as packaging code does. */
export const isNamedForPeople = (path: string): boolean =>
  WELL_KNOWN_TEXT.test(path) || /(^|\/)[A-Z_]{2,}\.md$/.test(path);

export const isOrdinaryWord = (folder: string): boolean => ORDINARY_WORD.test(folder);
export const isCode = (path: string): boolean => !!languageFor(path) || isNamedAs("unparsedCode", path);
export const isManifest = (path: string): boolean => isNamedAs("manifests", path) || isNamedAs("locks", path);

/** Whether its syntax tree holds a test, whatever its name says. */
export const declaresTests = (file: Known): boolean => {
  const code = "text" in file && testFileOf(file);
  return !!code && testsOf(code).length > 0;
};

/** In a folder of code that is seldom run. That excuses nothing: it only makes code that leaves the folder new. */
export const isSetAside = (path: string): boolean =>
  liesIn("installed", path) || foldersOf(path).some((folder) => SELDOM_RUN.test(folder));

/** Whether its path says that a build or a generator wrote it, or that it was copied in. */
export const isMadeByTools = (path: string): boolean => MADE_BY_TOOLS.test(path);

/** Whether a path lies among the samples that tests work on. Even a manifest there goes where the tests go. */
export const liesAmongSamples = (path: string): boolean =>
  testFoldersOf(path).some((name) => DATA_FOLDER.test(name)) || liesIn("samples", path);

/** A name only suggests that a file is the tests' or the readers'. What the product imports or reads is the product's. */
export function roleOf(anyFile: AnyFile): Role {
  const file = known(anyFile);
  const { path, readBy } = file;
  if (isNamedAs("locks", path)) return "lock";
  if (isNamedAs("manifests", path)) return "config";
  const amongTests = roleAmongTests(file);
  // Tests that the product imports are still run, and must still be guarded.
  if (amongTests && (readBy !== "product" || (amongTests !== "fixture" && declaresTests(file)))) return amongTests;
  if (isNamedAs("settings", path) || liesIn("settings", path)) return "config";
  if (DOCS.test(path))
    return readBy === "product" && !isNamedForPeople(path) && !DOCS_FOLDER.test(path) ? "source" : "docs";
  return isCode(path) ? "source" : "other";
}

/** The tests' own folders lie at the top of a project. Deeper down, an ordinary word names a part of the product. */
function couldBeProduct(folder: string, path: string): boolean {
  const above = path.split("/").slice(0, path.split("/").indexOf(folder));
  const isAtTheTop = above.length === 0 || PACKAGES.test(above.at(-2) ?? "");
  return HOLDS_RECORDS.test(folder) || (ORDINARY_WORD.test(folder) && !isAtTheTop);
}

function roleAmongTests(file: Known): Role | undefined {
  const { path } = file;
  if (isNamedAs("snapshots", path)) return "fixture";
  const all = testFoldersOf(path);
  const isInDoubt = isCode(path) && all.every((name) => couldBeProduct(name, path));
  const folders = isInDoubt ? all.filter((name) => TEST_FOLDER.test(name) && declaresTests(file)) : all;
  if (!isInDoubt && liesAmongSamples(path)) return "fixture";
  if (isNamedAs("support", path)) return "test-support";
  if (isNamedAs("tests", path)) return "test";
  if (folders.length === 0) return undefined;
  if (isNamedAs("testsInTestFolders", path)) return "test";
  if (!isCode(path)) return /(^|\/)README[^/]*$/i.test(path) ? undefined : "fixture";
  return languageFor(path)?.paths.picksTestsByName || SUPPORT_NAME.test(path) ? "test-support" : "test";
}

/** Tests, and the helpers and data that only tests use. */
export const belongsToTests = (file: AnyFile): boolean => ["test", "test-support", "fixture"].includes(roleOf(file));

/** The product's code, which includes a file of tests that it imports. */
export const runsInProduct = (file: AnyFile): boolean =>
  roleOf(file) === "source" || (known(file).readBy === "product" && belongsToTests(file));

/** Data that a test may hold a result against. An author can make a test read any file, so this excuses nothing. */
export const isExpectation = (file: AnyFile): boolean => roleOf(file) === "fixture" || known(file).readBy === "tests";

export const isPicture = ({ path }: AnyFile): boolean => PICTURE.test(path);

/** Text and pictures for people. A word list or a template beside the code is the program's data. */
export function isProse(file: AnyFile): boolean {
  const { path } = file;
  if (isPicture(file)) return DOCS_FOLDER.test(path) && !belongsToTests(file);
  if (roleOf(file) !== "docs") return false;
  return DOCS_FOLDER.test(path) || WELL_KNOWN_TEXT.test(path) || !(path.endsWith(".txt") || CODE_FOLDER.test(path));
}

const TOOLING_FOLDER = /(^|\/)(scripts?|tools?|hack|xtask|bench(es|marks?)?|examples?|docs?)\//i;

/** Code for the project's own upkeep. It may write an expectation, or borrow a test's helper, and they stay the tests'. */
export function isTooling(path: string): boolean {
  const aboveCode = path.replace(/(^|\/)(src|lib)\/.*/, "/");
  return TOOLING_FOLDER.test(aboveCode) || isNamedAs("tooling", aboveCode);
}

const TEST_TOOLING = /(^|[/_-])(test(ing|[_-]?(utils?|helpers?|env|kit))\w*[/.]|(scripts?|tools?)\/.*test)/i;

/** Source that is about tests, and may well know when it runs under one. */
export const isTestTooling = (file: AnyFile): boolean =>
  TEST_TOOLING.test(file.path) && known(file).readBy !== "product";

/** A file whose only job is to configure a test runner. */
export const isRunnerSettings = (path: string): boolean => isNamedAs("runnerSettings", path);

/** A file that can configure the runner but has other jobs too, such as a manifest. It belongs to the code's side. */
export const mayHoldRunnerSettings = (path: string): boolean => isNamedAs("sharedSettings", path);

/** What runs or steers tests without being one: helpers, set-up code and runner settings. It travels with the tests. */
export const isHarness = (file: AnyFile): boolean =>
  roleOf(file) === "test-support" ||
  isRunnerSettings(file.path) ||
  (isNamedAs("setUp", file.path) && known(file).readBy !== "product");
