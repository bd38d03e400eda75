import { basename } from "node:path/posix";
import type { TestResult } from "../../../gate/schema/evidence.ts";
import { type Build, parseCargoBuild } from "../../reports/cargo-build.ts";
import { parseLibtest, type Section } from "../../reports/libtest.ts";
import { brokenFile, testResult } from "../../reports/results.ts";
import type { TreeView } from "../../tree-view.ts";
import { endOf } from "../../trouble.ts";
import type { RunOutput } from "../ecosystem.ts";
import { fileOfModule } from "./sources.ts";

const DOCTEST = /^(.*?) - (.*?) ?\(line (\d+)\)/;

/** A test's id starts with its target's first file, so a target that is broken stands for all its tests. */
export async function readResults(run: RunOutput, tree: TreeView, files: string[] | null): Promise<TestResult[]> {
  const [[messages = ""], [metadata]] = await Promise.all([
    run.reports("out", "build"),
    run.reports("out", "metadata"),
  ]);
  const build = parseCargoBuild(messages, metadata, run.pathOf);
  const sections = parseLibtest(run.stdout);
  const rootOf = ({ program }: Section): string | undefined => build.programs.get(basename(program));
  const results = sections.flatMap((section) => {
    const root = rootOf(section);
    if (section.doctests) return doctestsOf(section, build.libraries.get(section.program) ?? section.program);
    return root ? testsOf(section, root, tree) : [];
  });
  const asked = results.filter(({ file, status }) => !files || status === "broken" || files.includes(file ?? ""));
  const ran = new Set(sections.map(rootOf));
  const unbuilt = unbuiltTargets(build, run, files).filter(({ id }) => !ran.has(id));
  if (asked.length + unbuilt.length === 0 && sections.length === 0 && run.exitCode !== 0) {
    throw new Error("Cargo ran no tests.");
  }
  return [...asked, ...unbuilt];
}

export function testsOf({ tests, ending, output }: Section, root: string, tree: TreeView): TestResult[] {
  if (ending === "own-harness-passed") return [testResult(root, ["main"], "passed")];
  if (ending === "own-harness-failed") return [brokenFile(root, endOf(output, 900))];
  const results = tests.map(({ name, status, message }) => {
    const names = name.split("::");
    return { ...testResult(root, names, status, message), file: fileOfModule(tree, root, names.slice(0, -1)) };
  });
  return ending === "cut-off"
    ? [...results, brokenFile(root, `The tests ended early.\n${endOf(output, 900)}`)]
    : results;
}

/** Line numbers only order an item's examples, since any edit above shifts them. They run with the whole suite alone. */
export function doctestsOf({ tests, ending, output }: Section, root: string): TestResult[] {
  const located = tests.map((test) => {
    const [, file = "", item = "", line = "0"] = test.name.match(DOCTEST) ?? [];
    return { ...test, source: file || test.name, item, line: Number(line) };
  });
  const results = located
    .toSorted((a, b) => a.line - b.line)
    .map(({ source, item, status, message }) => {
      return testResult(null, [`doctests of ${root}`, source, `${item || source} doctest`], status, message);
    });
  if (ending === "whole" || ending === "own-harness-passed") return results;
  return [...results, testResult(null, [`doctests of ${root}`], "broken", endOf(output, 900))];
}

/** A target that failed to compile, or that waits on one which did. */
function unbuiltTargets({ errors, testTargets }: Build, run: RunOutput, files: string[] | null): TestResult[] {
  const [cause = endOf(run.output, 900)] = errors.values();
  const isAsked = (root: string): boolean => !files || files.some((file) => mayHold(root, file));
  const roots = new Set([...errors.keys(), ...testTargets].filter(isAsked));
  return [...roots].map((root) => brokenFile(root, errors.get(root) ?? cause));
}

export const mayHold = (root: string, file: string): boolean =>
  file === root || file.startsWith(root.replace(/(lib|main|mod)\.rs$/, "").replace(/\.rs$/, "/"));
