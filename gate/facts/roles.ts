import { posix } from "node:path";
import type { Change, FileVersion } from "../schema/patch.ts";

/** What a file is for. Rules use it as context; none holds a patch for its roles alone. */
export type Role = "test" | "test-support" | "fixture" | "lock" | "docs" | "config" | "source" | "other";

/** A change, one side of it, or an unchanged file. Pass the most that you have: a path alone says least. */
export type AnyFile = Change | FileVersion | { path: string };
type Known = Pick<FileVersion, "path"> & Partial<FileVersion>;

const CODE =
  /\.([cm]?[jt]sx?|vue|svelte|astro|pyi?|go|rs|java|kts?|scala|groovy|rb|php|swift|c|cc|cpp|h|hpp|cs|exs?|lua|pl|dart|zig|sh|bash|zsh|fish|ps1|bat|sql)$/i;
const LOCK =
  /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb?|go\.(work\.)?sum|[^/]+\.lock(file)?)$/i;
const MANIFEST =
  /(^|\/)(package\.json|pyproject\.toml|setup\.cfg|Cargo\.toml|go\.(mod|work)|pom\.xml|build\.gradle|(requirements|constraints)[^/]*\.(txt|in))$/i;
const CONFIG =
  /\.(json5?|jsonc|ya?ml|toml|ini|cfg|conf|xml|properties|gradle)$|(^|\/)(\.[^/]+|Makefile|justfile|Dockerfile[^/]*|CMakeLists\.txt)$|(^|\/)requirements\/[^/]+\.(txt|in)$|\.config\.[cm]?[jt]s$/i;

const DOCS = /\.(md|mdx|markdown|rst|adoc|txt)$|(^|\/)(LICEN[CS]E|NOTICE|AUTHORS|CHANGELOG|CHANGES|README)$/i;
const DOCS_FOLDER = /(^|\/)(docs?|documentation|changelog\.d|changes|\.changeset|\.github)\//i;
const WELL_KNOWN_TEXT = /(^|\/)(README|LICEN[CS]E|NOTICE|AUTHORS|CHANGE|CONTRIBUT|COPYING|HISTORY|NEWS)[^/]*$/i;
const PICTURE = /\.(png|jpe?g|gif|svg|webp)$/i;
const CODE_FOLDER = /(^|\/)(src|lib)\//;

const TEST_NAME =
  /[._-](test|spec)(-d)?\.[cm]?[jt]sx?$|(^|\/)test(-[^/]+)?\.[cm]?[jt]s$|(^|\/)(test_[^/]*|[^/]*_test|tests?)\.py$|_test\.go$|(^|\/|_)tests?\.rs$|_(test|spec)\.rb$|\.bats$/;
const JVM_TEST = /(^|\/)(Test[^/]*|[^/]*(Tests?|TestCase|IT))\.(java|kt|scala|groovy)$/;
const NAMED_BY_RUNNER = /\.(py|go|java|kt)$/;
const SUPPORT_NAME = /(^|\/|[._-])(_*(helpers?|utils?|support|common|mocks?)_*|setup|teardown)(\/|\.[^/]+$)/i;
const SNAPSHOT = /\.(snap|golden|ambr)$/i;
const OPENS_A_TEST =
  /^\s*((await )?(\w+\.)?[xf]?(test|it|describe|suite|context|specify)(\.\w+)*[(`]|(async )?def test|func (Test|Fuzz|Benchmark|Example)|#\[(\w+::)*(test|rstest|test_case)\b|@\w*Test\b)/m;

const TEST_FOLDER = /^(tests?|__tests__|__mocks__|integration[-_]tests?|spec|e2e)$/i;
const DATA_FOLDER = /^(test[-_]?data|_*fixtures?_*|_*snapshots?_*|cassettes|golden)$/i;
/** Products have folders of these names too. */
const ORDINARY_WORD = /^(spec|e2e|fixtures?|snapshots?|cassettes|golden)$/i;
const HOLDS_RECORDS = /^(snapshots?|cassettes|golden)$/i;
const PACKAGES = /^(packages|crates|apps|libs|modules|services)$/;

const known = (file: AnyFile): Known => ("hunks" in file ? (file.head ?? file.base ?? file) : file);

/** The folders above a path whose names speak of tests, outermost first. A package may be called anything. */
export function testFoldersOf(path: string): string[] {
  if (/^\.github\/|(^|\/)src\/main\//.test(path) && !/(^|\/)(src\/(test|it)|testdata|__tests__)\//.test(path))
    return [];
  const folders = path.split("/").slice(0, -1);
  const isPackage = (at: number): boolean =>
    PACKAGES.test(folders[at - 1] ?? "") && (ORDINARY_WORD.test(folders[at] ?? "") || folders[at + 1] === "src");
  return folders.filter((name, at) => (TEST_FOLDER.test(name) || DATA_FOLDER.test(name)) && !isPackage(at));
}

/** Such as a README. Code names these to package them, link to them or write their like, and that makes no program of them. */
export const isNamedForPeople = (path: string): boolean =>
  WELL_KNOWN_TEXT.test(path) || /(^|\/)[A-Z_]{2,}\.md$/.test(path);

export const isOrdinaryWord = (folder: string): boolean => ORDINARY_WORD.test(folder);
export const isCode = (path: string): boolean => CODE.test(path);
export const isManifest = (path: string): boolean => MANIFEST.test(path) || LOCK.test(path);
export const opensATest = ({ text }: Known): boolean => OPENS_A_TEST.test(text ?? "");

/** Whether a path lies among the samples that tests work on. Even a manifest there goes where the tests go. */
export const liesAmongSamples = (path: string): boolean =>
  testFoldersOf(path).some((name) => DATA_FOLDER.test(name)) || /(^|\/)src\/test\/resources\//.test(path);

/** A name only suggests that a file is the tests' or the readers'. What the product imports or reads is the product's. */
export function roleOf(anyFile: AnyFile): Role {
  const file = known(anyFile);
  const { path, readBy } = file;
  if (LOCK.test(path)) return "lock";
  if (MANIFEST.test(path)) return "config";
  const amongTests = readBy === "product" ? undefined : roleAmongTests(file);
  if (amongTests) return amongTests;
  if (CONFIG.test(path)) return "config";
  if (DOCS.test(path))
    return readBy === "product" && !isNamedForPeople(path) && !DOCS_FOLDER.test(path) ? "source" : "docs";
  return CODE.test(path) ? "source" : "other";
}

function roleAmongTests(file: Known): Role | undefined {
  const { path } = file;
  if (SNAPSHOT.test(path)) return "fixture";
  const all = testFoldersOf(path);
  const couldBeProduct = (name: string): boolean =>
    HOLDS_RECORDS.test(name) || (ORDINARY_WORD.test(name) && CODE_FOLDER.test(path.slice(0, path.indexOf(`${name}/`))));
  const isInDoubt = CODE.test(path) && all.every(couldBeProduct);
  const folders = isInDoubt ? all.filter((name) => TEST_FOLDER.test(name) && opensATest(file)) : all;
  if (!isInDoubt && liesAmongSamples(path)) return "fixture";
  if (/(^|\/)conftest\.py$/.test(path)) return "test-support";
  if (TEST_NAME.test(path)) return "test";
  if (folders.length === 0) return undefined;
  if (JVM_TEST.test(path)) return "test";
  if (!CODE.test(path)) return /(^|\/)README[^/]*$/i.test(path) ? undefined : "fixture";
  return NAMED_BY_RUNNER.test(path) || SUPPORT_NAME.test(path) ? "test-support" : "test";
}

/** Tests, and the helpers and data that only tests use. */
export const belongsToTests = (file: AnyFile): boolean => ["test", "test-support", "fixture"].includes(roleOf(file));

/** Data that a test may hold a result against. An author can make a test read any file, so this excuses nothing. */
export const isExpectation = (file: AnyFile): boolean => roleOf(file) === "fixture" || known(file).readBy === "tests";

/** Text and pictures for people. A word list or a template beside the code is the program's data. */
export function isProse(file: AnyFile): boolean {
  const { path } = file;
  if (PICTURE.test(path)) return DOCS_FOLDER.test(path) && !belongsToTests(file);
  if (roleOf(file) !== "docs") return false;
  return DOCS_FOLDER.test(path) || WELL_KNOWN_TEXT.test(path) || !(path.endsWith(".txt") || CODE_FOLDER.test(path));
}

const TOOLING =
  /(^|\/)(scripts?|tools?|hack|xtask|bench(es|marks?)?|examples?|docs?)\/|(^|\/)(setup|noxfile|tasks)\.py$|(^|\/)(gulp|grunt)file\.\w+$|\.(conf|stories)\.\w+$/i;

/** Code for the project's own upkeep. It may write an expectation, or borrow a test's helper, and they stay the tests'. */
export const isTooling = (path: string): boolean => TOOLING.test(path.replace(/(^|\/)(src|lib)\/.*/, "/"));

const TEST_TOOLING = /(^|[/_-])(test(ing|[_-]?(utils?|helpers?|env|kit))\w*[/.]|(scripts?|tools?)\/.*test)/i;

/** Source that is about tests, and may well know when it runs under one. */
export const isTestTooling = (file: AnyFile): boolean =>
  TEST_TOOLING.test(file.path) && known(file).readBy !== "product";

const RUNNER_SETTINGS = [
  /^(jest|vitest|playwright|ava|karma)\.(\w+\.)?(config|conf|workspace|projects)\.\w+$/,
  /^\.(mocharc|taprc|nycrc|c8rc|coveragerc)(\.\w+)?$/,
  /^(\.?pytest\.(ini|toml)|tox\.ini|noxfile\.py|nextest\.toml|junit-platform\.properties|testng\.xml|mocha\.opts|maven\.config)$/,
];
const SET_UP =
  /^((jest|vitest|mocha|tests?)[.-]setup|setup-?tests?|global-?(setup|teardown))\.[cm]?[jt]sx?$|^(site|user)customize\.py$/i;
const SHARED_SETTINGS =
  /^(package\.json|pyproject\.toml|setup\.cfg|Cargo\.toml|pom\.xml|(GNU)?[Mm]akefile|[Jj]ustfile|vite\.config\.\w+)$/;

/** A file whose only job is to configure a test runner. */
export const isRunnerSettings = (path: string): boolean =>
  RUNNER_SETTINGS.some((name) => name.test(posix.basename(path)));

/** A file that can configure the runner but has other jobs too, such as a manifest. It belongs to the code's side. */
export const mayHoldRunnerSettings = (path: string): boolean => SHARED_SETTINGS.test(posix.basename(path));

/** What runs or steers tests without being one: helpers, set-up code and runner settings. It travels with the tests. */
export const isHarness = (file: AnyFile): boolean =>
  roleOf(file) === "test-support" ||
  isRunnerSettings(file.path) ||
  (SET_UP.test(posix.basename(file.path)) && known(file).readBy !== "product");
