import { basename } from "node:path/posix";
import type { TestResult } from "../../../gate/schema/evidence.ts";
import { type JunitCase, junitCases } from "../../reports/junit.ts";
import { brokenFile, testResult } from "../../reports/results.ts";
import type { TreeView } from "../../tree-view.ts";
import type { RunOutput } from "../ecosystem.ts";

const COMPILE_ERROR = /^\[ERROR\] (\/.+\.java):\[\d+(?:,\d+)?\] (.*(?:\n {2}\w.*)*)/gm;
const CRASH =
  /^\[ERROR\] .*(forked VM terminated without|error in the forked process|a timeout (or other error )?in the fork)/m;
const FAILED_GOAL = /^\[ERROR\] Failed to execute goal (?!\S+:maven-compiler-plugin:).*/m;
const SOURCE = /\.(java|kt|groovy|scala)$/;

export async function resultsOf(run: RunOutput, tree: TreeView): Promise<TestResult[]> {
  const [lastBuild = ""] = await run.reports("out", "maven.log");
  if (CRASH.test(lastBuild)) throw new Error("The tests' JVM ended before they were done.");
  const broken = compileErrors(run);
  const stop = lastBuild.match(FAILED_GOAL)?.[0];
  if (stop) throw new Error(`Maven did not get through every module. ${stop}`);
  if (broken.length === 0 && /^\[INFO\] BUILD FAILURE$/m.test(lastBuild)) throw new Error("The build failed.");

  const reports = await reportsOf(run);
  if (reports.length + broken.length === 0 && run.exitCode !== 0) throw new Error("Surefire wrote no report.");
  const sourceOf = sourceFinder(tree);
  const tests = reports.flatMap(({ module, report }) =>
    junitCases(report).map((test) => {
      const file = sourceOf(test.className, module) ?? sourceOf(test.suites.at(-1) ?? "", module);
      return resultOf(test, file);
    }),
  );
  return [...broken, ...tests];
}

export async function reportsOf(run: RunOutput): Promise<{ module: string; report: string }[]> {
  const [modules = ""] = await run.reports("out", "modules.txt");
  const byModule = (modules.match(/.+/g) ?? []).map(async (folder, index) => {
    const reports = await run.reports("out", `reports/${index}/TEST-*.xml`);
    return reports.map((report) => ({ module: run.pathOf(folder), report }));
  });
  return (await Promise.all(byModule)).flat();
}

function compileErrors({ stdout, pathOf }: RunOutput): TestResult[] {
  const firstErrors = new Map<string, string>();
  for (const [, path = "", message = ""] of stdout.matchAll(COMPILE_ERROR)) {
    if (!firstErrors.has(path)) firstErrors.set(path, message);
  }
  return [...firstErrors].map(([path, message]) => brokenFile(pathOf(path), message));
}

/** Finds the file that declares a class. Two modules can hold classes of one name. */
export function sourceFinder(tree: TreeView): (className: string, module: string) => string | null {
  const sources = [...tree.files.keys()].filter((path) => SOURCE.test(path));
  const byName = Map.groupBy(sources, (path) => basename(path).replace(SOURCE, ""));
  return (className, module) => {
    const classPath = className.replace(/\$.*/, "").replaceAll(".", "/");
    const namesakes = byName.get(basename(classPath)) ?? [];
    const fit = (path: string): number =>
      2 * Number(path.includes(`/${classPath}.`)) + Number(path.startsWith(module ? `${module}/src/` : "src/"));
    return namesakes.toSorted((a, b) => fit(b) - fit(a))[0] ?? null;
  };
}

export function resultOf({ className, name, status, message }: JunitCase, file: string | null): TestResult {
  const classes = (file ? className.replace(/^[\w.]*\./, "") : className).split("$");
  const isWholeClass = name === "" || name === className;
  if (!isWholeClass) return testResult(file, [...classes, lastingName(name)], status, message);
  // Its set-up failed, which stands for every test in it.
  return testResult(file, classes, status === "failed" ? "broken" : status, message);
}

/** Drops what differs between runs: an argument's identity hash, and TestNG's count of calls. */
const lastingName = (name: string): string => name.replace(/(?<=\w|;)@[0-9a-f]{5,8}\b|(?<=\])\(\d+\)$/g, "");
