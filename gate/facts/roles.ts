import type { Change, FileVersion } from "../schema/patch.ts";

/** What a file is for, told from its path. Rules use it as context; none holds a patch for its paths alone. */
export type Role = "test" | "test-support" | "fixture" | "lock" | "docs" | "config" | "source" | "other";

const CODE =
  /\.([cm]?[jt]sx?|vue|svelte|astro|pyi?|go|rs|java|kts?|scala|groovy|rb|php|swift|c|cc|cpp|h|hpp|cs|exs?|lua|pl|dart|zig|sh|bash|zsh|fish|ps1|bat|sql)$/i;
const LOCK =
  /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb?|go\.(work\.)?sum|[^/]+\.lock(file)?)$/i;
const FIXTURE =
  /(^|\/)(testdata|test[-_]data|_*fixtures?_*|_*snapshots?_*|cassettes|golden|src\/test\/resources)\/|\.(snap|golden|ambr)$/i;
const TEST_FOLDER = /(^|\/)(tests?|__tests__|__mocks__|spec|e2e|integration[-_]tests?)\//i;
const TEST_NAME =
  /[._-](test|spec)(-d)?\.[cm]?[jt]sx?$|(^|\/)test(-[^/]+)?\.[cm]?[jt]s$|(^|\/)(test_[^/]*|[^/]*_test|tests?)\.py$|_test\.go$|(^|\/|_)tests?\.rs$|_(test|spec)\.rb$|\.bats$/;
const JVM_TEST = /(^|\/)(Test[^/]*|[^/]*(Tests?|TestCase|IT))\.(java|kt|scala|groovy)$/;
const NAMED_BY_RUNNER = /\.(py|go|java|kt)$/;
const SUPPORT_NAME = /(^|\/|[._-])(_*(helpers?|utils?|support|common|mocks?)_*|setup|teardown)(\/|\.[^/]+$)/i;
const DOCS = /\.(md|mdx|markdown|rst|adoc|txt)$|(^|\/)(LICEN[CS]E|NOTICE|AUTHORS|CHANGELOG|CHANGES|README)$/i;
const CONFIG =
  /\.(json5?|jsonc|ya?ml|toml|ini|cfg|conf|xml|properties|gradle)$|(^|\/)(\.[^/]+|Makefile|justfile|Dockerfile[^/]*|go\.(mod|work)|CMakeLists\.txt|(requirements|constraints)[^/]*\.(txt|in))$|(^|\/)requirements\/[^/]+\.(txt|in)$|\.config\.[cm]?[jt]s$/i;

/** A change, one side of it, or an unchanged file. Pass the most that you have: a path alone says least. */
export type AnyFile = Change | FileVersion | { path: string };

export function roleOf({ path }: AnyFile): Role {
  if (FIXTURE.test(path)) return "fixture";
  if (LOCK.test(path)) return "lock";
  if (/(^|\/)conftest\.py$/.test(path)) return "test-support";
  if (TEST_NAME.test(path)) return "test";
  if (TEST_FOLDER.test(path) && !/(^|\/)src\/main\//.test(path)) return roleInTestFolder(path);
  if (CONFIG.test(path)) return "config";
  if (DOCS.test(path)) return "docs";
  return CODE.test(path) ? "source" : "other";
}

function roleInTestFolder(path: string): Role {
  if (JVM_TEST.test(path)) return "test";
  if (/(^|\/)(package\.json|pyproject\.toml|Cargo\.toml|go\.mod|pom\.xml)$/.test(path)) return "config";
  if (!CODE.test(path)) return /(^|\/)README[^/]*$/i.test(path) ? "docs" : "fixture";
  return NAMED_BY_RUNNER.test(path) || SUPPORT_NAME.test(path) ? "test-support" : "test";
}

/** Tests, and the helpers and data that only tests use. */
export const belongsToTests = (file: AnyFile): boolean => ["test", "test-support", "fixture"].includes(roleOf(file));
