import { basename } from "node:path/posix";
import type { TestResult } from "../../../../gate/schema/evidence.ts";
import { junitCases } from "../../../reports/junit.ts";
import { brokenFile } from "../../../reports/results.ts";
import type { TreeView } from "../../../tree-view.ts";
import type { RunOutput } from "../../ecosystem.ts";
import { reportsOf, resultOf, sourceFinder } from "../results.ts";

/** Of javac, kotlinc and groovyc. */
const COMPILE_ERRORS = [
  /^(\/.+\.java):\d+: error: (.*)(?:\n.*\n *\^((?:\n {2}\w.*)+))?/gm,
  /^e: (?:file:\/\/)?(\/.+?\.kt):(?:\d+:\d+| \(\d+, \d+\):) (.*)/gm,
  /^(\/.+\.groovy): \d+: (.*)/gm,
];
const FAILURE = /^\* What went wrong:\n(.*?)\n+\* Try:/gms;
const FAILED_TESTS = /^> There were failing tests/m;
const FAILED_COMPILE = /^ *> Compilation (failed|error)/m;
/** What Gradle calls the failure of a class's set-up or tear-down. */
const WHOLE_CLASS = /^(initializationError|executionError|classMethod)$/;

export async function resultsOf(run: RunOutput, tree: TreeView): Promise<TestResult[]> {
  const [lastBuild = ""] = await run.reports("out", "gradle.log");
  const broken = compileErrors(run);
  const ending = lastBuild.split(/^(?=FAILURE: |BUILD SUCCESSFUL)/m).at(-1) ?? "";
  const failures = [...ending.matchAll(FAILURE)].map(([, failure = ""]) => failure);
  const isTold = (failure: string): boolean =>
    FAILED_TESTS.test(failure) || (FAILED_COMPILE.test(failure) && broken.length > 0);
  const stop = failures.find((failure) => !isTold(failure));
  if (stop) throw new Error(`Gradle did not get through every task. ${stop.replace(/\s+/g, " ")}`);
  if (run.exitCode !== 0 && failures.length + broken.length === 0) throw new Error("Gradle did not finish.");

  const byName = sourceFinder(tree);
  const tests: TestResult[] = [];
  const files = new Map<string, string | null>();
  for (const { module, report } of await reportsOf(run)) {
    for (const test of junitCases(report)) {
      const key = `${module} ${test.className}`;
      if (!files.has(key))
        files.set(key, byName(test.className, module) ?? (await declaring(tree, test.className, module)));
      const name = WHOLE_CLASS.test(test.name) ? "" : test.name.replace(/\(\)$/, "");
      tests.push(resultOf({ ...test, name }, files.get(key) ?? null));
    }
  }
  return [...broken, ...tests];
}

function compileErrors({ stdout, pathOf }: RunOutput): TestResult[] {
  const firstErrors = new Map<string, string>();
  for (const [, path = "", message = "", detail = ""] of COMPILE_ERRORS.flatMap((each) => [...stdout.matchAll(each)])) {
    if (!firstErrors.has(path)) firstErrors.set(path, message + detail);
  }
  return [...firstErrors].map(([path, message]) => brokenFile(pathOf(path), message));
}

/** Kotlin lets a file of any name declare a class. */
async function declaring(tree: TreeView, className: string, module: string): Promise<string | null> {
  const name = basename(className.replace(/\$.*/, "").replaceAll(".", "/"));
  for (const path of tree.files.keys()) {
    if (!path.endsWith(".kt") || !path.startsWith(module ? `${module}/src/` : "src/") || path.includes("src/main/"))
      continue;
    const declared = (await tree.read(path))?.matchAll(/\bclass\s+(\w+)/g) ?? [];
    if ([...declared].some(([, each]) => each === name)) return path;
  }
  return null;
}
