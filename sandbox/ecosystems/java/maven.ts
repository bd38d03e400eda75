import { join } from "node:path/posix";
import { coldDriver } from "../../lines/driver.ts";
import type { TreeView } from "../../tree-view.ts";
import type { Install, Runner } from "../ecosystem.ts";
import { isOperator, quote, stepsOf } from "../shell.ts";
import { plantCanary } from "./canary.ts";
import { JavaDriver } from "./driver.ts";
import { isModule, skipsTests } from "./poms.ts";

const SETTINGS = /(^|\/)(pom[^/]*\.xml|\.mvn\/[^/]+)$/;
/** After these, one module would get another's classes from a jar. */
const LATER_PHASE = /^(package|integration-test|verify|install)$/;
const UNSKIP = ["-Dassay.unskip=true", "-DskipTests=false", "-Dmaven.test.skip=false"];
/** A source's path below its source folder, or else its name, which a class file's path ends with. */
const CLASS_PATH = /(?:(?<=(?:^|\/)src\/\w+\/java\/)[\w/]+|(?<=^|\/)\w+)(?=\.java$)/;

const script = (name: string, args: string[]): string => ["sh", `"$ASSAY_TOOLS/maven/${name}.sh"`, ...args].join(" ");

export async function installFor(tree: TreeView, root: string): Promise<Install | null> {
  if (!tree.files.has(join(root, "pom.xml"))) return null;
  return {
    command: script("install", ["test"]),
    directory: root,
    inputs: [...tree.files.keys()].filter((path) => SETTINGS.test(path)),
    // Maven goes by file times, so kept classes could pass for a changed source's.
    keeps: () => false,
  };
}

export async function runnerFor(base: TreeView, root: string, command?: string): Promise<Runner | null> {
  if (!base.files.has(join(root, "pom.xml"))) return null;
  if (command === undefined && (await isModule(base, root))) return null;
  const given = argumentsOf(command ?? "mvn test");
  if (!given) return null;
  const args = [...((await skipsTests(base, root)) ? UNSKIP : []), ...given];
  const runner: Runner = {
    name: "maven",
    usualCommand: command ?? "mvn test",
    invocation: (files, tree) => {
      const only = files && classFilePattern(files);
      const choice = only ? `ASSAY_FILES=${quote(files.join("\n"))} ASSAY_ONLY=${quote(only)} ` : "";
      return {
        command: `${choice}${script("test", args)}`,
        files: only ? files : null,
        read: async (run) => (await import("./results.ts")).resultsOf(run, tree),
      };
    },
    driver(copy) {
      const phases = args.map((word) => (LATER_PHASE.test(word) ? "test" : word));
      return new JavaDriver(copy, script("compile", phases), coldDriver(runner, copy));
    },
    plantCanary,
  };
  return runner;
}

/** Null unless the command is one call of Maven. */
function argumentsOf(command: string): string[] | null {
  const [[program = "", ...args] = [], ...more] = stepsOf(command);
  return /^(\.\/mvnw|mvn)$/.test(program) && more.length === 0 && !args.some(isOperator) ? args : null;
}

/** Null if a file's name does not tell its class. */
function classFilePattern(files: string[]): string | null {
  const classes = files.map((file) => file.match(CLASS_PATH)?.[0]);
  return classes.includes(undefined) ? null : `(.*/)?(${classes.join("|")})[.$]`;
}
