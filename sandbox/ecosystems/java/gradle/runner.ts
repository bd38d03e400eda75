import { join } from "node:path/posix";
import { POLICY_PATH } from "../../../../gate/schema/policy.ts";
import { coldDriver } from "../../../lines/driver.ts";
import { foldersAbove, isInside, type TreeView } from "../../../tree-view.ts";
import { TroubleError } from "../../../trouble.ts";
import type { Install, Runner } from "../../ecosystem.ts";
import { isOperator, quote, stepsOf } from "../../shell.ts";
import { plantCanary } from "../canary.ts";
import { gradleDriver } from "./driver.ts";

export const SETTINGS_FILES = ["settings.gradle", "settings.gradle.kts"];
export const BUILD_FILES = ["build.gradle", "build.gradle.kts"];

const BUILD_LOGIC =
  /\.gradle(\.kts)?$|(^|\/)(gradle\.properties|gradlew|[^/]*\.lockfile|versions\.(props|lock)|(gradle|buildSrc|build-logic)\/.*)$/;
const SOURCE = /\.(java|kt|groovy|scala)$/;
const TEST_FOLDER = /(^|\/)(tests?|src\/\w*Test)\//;
const ANDROID = /\bcom\.android\.(application|library|tools\.build)\b/;
const REMEDY =
  "Put the project's version of Gradle on PATH, and let installs reach its plugins and libraries " +
  "(plugins.gradle.org and Maven Central, or a mirror in ~/.m2/settings.xml).";

const script = (name: string, args: string[]): string => ["sh", `"$ASSAY_TOOLS/gradle/${name}.sh"`, ...args].join(" ");
const hasAny = (tree: TreeView, folder: string, names: string[]): boolean =>
  names.some((name) => tree.files.has(join(folder, name)));

/** As Gradle sees it: a folder with no settings belongs to the build whose settings are above it. */
function isBuildRoot(tree: TreeView, root: string): boolean {
  if (hasAny(tree, root, SETTINGS_FILES)) return true;
  const above = root === "." ? [] : foldersAbove(root);
  return hasAny(tree, root, BUILD_FILES) && !above.some((folder) => hasAny(tree, folder, SETTINGS_FILES));
}

export async function installFor(tree: TreeView, root: string): Promise<Install | null> {
  if (!hasAny(tree, root, [...SETTINGS_FILES, ...BUILD_FILES])) return null;
  return {
    command: script("install", ["test"]),
    directory: root,
    inputs: [...tree.files.keys()].filter((path) => BUILD_LOGIC.test(path)),
    // With no earlier outputs or task history, nothing can be up to date.
    keeps: () => false,
    remedy: REMEDY,
  };
}

export async function runnerFor(base: TreeView, root: string, command?: string): Promise<Runner | null> {
  if (!hasAny(base, root, [...SETTINGS_FILES, ...BUILD_FILES])) return null;
  if (command === undefined && !(await isTestedByGradle(base, root))) return null;
  const args = argumentsOf(command ?? "gradle test");
  if (!args) return null;
  const runner: Runner = {
    name: "Gradle",
    usualCommand: command ?? "gradle --offline test",
    invocation(wanted, tree) {
      const files = wanted?.every((file) => SOURCE.test(file)) ? wanted : null;
      return {
        command: `${files ? `ASSAY_FILES=${quote(files.join("\n"))} ` : ""}${script("test", args)}`,
        files,
        read: async (run) => (await import("./results.ts")).resultsOf(run, tree),
      };
    },
    driver: (copy) => gradleDriver(copy, coldDriver(runner, copy)),
    plantCanary,
  };
  return runner;
}

/** Maven has a folder that both build. A build with no tests, such as buildSrc, is left to the project around it. */
async function isTestedByGradle(base: TreeView, root: string): Promise<boolean> {
  if (!isBuildRoot(base, root) || base.files.has(join(root, "pom.xml"))) return false;
  const files = [...base.files.keys()].filter((path) => isInside(root, path));
  const start = root === "." ? 0 : root.length + 1;
  if (!files.some((path) => SOURCE.test(path) && TEST_FOLDER.test(path.slice(start)))) return false;
  const scripts = [...BUILD_FILES, "gradle/libs.versions.toml"].map((name) => base.read(join(root, name)));
  if (!(await Promise.all(scripts)).some((text) => ANDROID.test(text ?? ""))) return true;
  throw new TroubleError({
    kind: "no-runner",
    error: "This Gradle build needs the Android SDK, which the sandbox lacks.",
    remedy: `Give its paths \`tests: none\` in ${POLICY_PATH}.`,
  });
}

/** Null unless the command is one call of Gradle. */
function argumentsOf(command: string): string[] | null {
  const [[program = "", ...args] = [], ...more] = stepsOf(command);
  return /^(\.\/gradlew|gradle)$/.test(program) && more.length === 0 && !args.some(isOperator) ? args : null;
}
