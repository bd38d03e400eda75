// The checkout. Paths are absolute, as the compiler's are.
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";

export const TREE = realpathSync(process.env.ASSAY_TREE);
export const SOURCE = /\.([cm]?[jt]s|[jt]sx)$/;

export function memoised(compute) {
  const known = new Map();
  return (key) => (known.has(key) ? known : known.set(key, compute(key))).get(key);
}

export const isFile = (path) => {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
};

export const textOf = memoised((path) => (isFile(path) ? readFileSync(path, "utf8").replace(/^\uFEFF/, "") : ""));

const listing = execFileSync("git", ["ls-files", "-z"], { cwd: TREE, encoding: "utf8", maxBuffer: 2 ** 30 });
export const files = new Set(
  listing
    .split("\0")
    .filter((path) => path && !/(^|\/)node_modules\//.test(path))
    .map((path) => join(TREE, path)),
);

export const isNodeScript = (path) => !basename(path).includes(".") && /^#!.*\bnode\s/.test(textOf(path));
export const sources = [...files].filter((path) => SOURCE.test(path) || (/\/bin\//.test(path) && isNodeScript(path)));

export const foldersAbove = (path) =>
  path.startsWith(`${TREE}/`) ? [dirname(path), ...foldersAbove(dirname(path))] : [];

/** Whether a build would put it there. */
export function isIgnored(path) {
  const forms = ["", ".js", ".ts", "/index.js"].map((ending) => relative(TREE, path) + ending);
  return spawnSync("git", ["check-ignore", "--", ...forms], { cwd: TREE }).status === 0;
}

const named = (pattern) => (path) => pattern.test(`/${relative(TREE, path)}`);

const isTestFile = named(/[./_-](test|spec|cy)(-d)?\.\w+$/);
const isAmongTests = named(/\/(__)?(tests?|specs?|e2e|cypress|mocks)(__)?\//);
export const isTest = (path) => isTestFile(path) || isAmongTests(path);
/** A helper, which the tests' run would load, or a sample, which may be broken on purpose. */
export const isBesideTests = (path) => isAmongTests(path) && !isTestFile(path);
export const isExample = named(/\/(examples?|samples?|demos?|docs?|bench(marks?)?|playgrounds?)\//);
export const isSettings = named(/\/\.[^/]*rc(\.\w+)?$|[./](config|conf)\.[^/]+$|\/(deno|import[_-]?map)\.jsonc?$/);
const isInDataFolder = named(
  /[/_.-](fixtures?|testdata|templates?|snapshots?|vendor|generated|\.yarn)_*[/.-]|\.min\.js$/,
);

/** Text that only looks like the project's code: a test's data, a template, or another program's output. */
export const isData = (path) =>
  isInDataFolder(path) || /@generated\b|\bgenerated\b.*\bdo not edit\b/i.test(textOf(path).slice(0, 500));

/** Whether any of the project's code has this pattern. It only ever excuses, or chooses what to look at. */
export const isWritten = (pattern, among = sources) => among.some((path) => pattern.test(textOf(path)));

export const settingsFiles = [...files].filter(isSettings);
