import { posix } from "node:path";
import { derived } from "../../derived.ts";
import { roleOf } from "../../facts/roles.ts";
import { fileAt, textAt } from "../../patch/files.ts";
import type { Submission } from "../../schema/submission.ts";
import { at, readDocument, stringsOf } from "../../syntax/documents.ts";
import { commandsOf } from "./commands.ts";
import { isAction, isWorkflow, readWorkflow } from "./workflow.ts";

const INTERPRETER = /^((ba|z)?sh|source|\.|python[\d.]*|node|bun|deno|tsx|ts-node|ruby|perl|pwsh|go|run|-.*)$/;
const PACKAGE_SCRIPT = /^(?:npm|pnpm|yarn|bun) (?:run(?:-script)? )?([\w:.-]+)/;
const RECIPES: Record<string, string[]> = {
  make: ["Makefile", "makefile", "GNUmakefile"],
  just: ["justfile", "Justfile"],
};
const WORKSPACE = /(\$\{\{ ?github\.(workspace|action_path) ?\}\}|\$\{?GITHUB_(WORKSPACE|ACTION_PATH)\}?)\/|["']/g;

export const isShellScript = (path: string): boolean => /\.(ba|z)?sh$|(^|\/)[^./]+$|\.mk$/i.test(path);

const definitionsIn = ({ paths }: Submission): string[] => paths.filter((path) => isWorkflow(path) || isAction(path));

/** The files from which `runByCi` learns what CI runs. */
export function ciSources(submission: Submission): string[] {
  const definitions = definitionsIn(submission);
  const manifest = submission.paths.filter((path) => path === "package.json");
  return definitions.length > 0 ? [...definitions, ...manifest] : [];
}

function programsOf(script: string, packageScripts: unknown, followed = new Set<string>()): string[] {
  return commandsOf(script.replace(WORKSPACE, "")).flatMap(({ text }) => {
    const name = PACKAGE_SCRIPT.exec(text)?.[1] ?? "";
    const [inner] = followed.has(name) ? [] : stringsOf(at(packageScripts, name));
    if (inner) return programsOf(inner, packageScripts, followed.add(name));
    const program = text.split(" ").find((word) => !INTERPRETER.test(word)) ?? "";
    return Object.hasOwn(RECIPES, program) ? (RECIPES[program] ?? []) : [program];
  });
}

/** Every script and local action that the base's workflows run, with a workflow that runs it. */
const programsByCi = derived((submission: Submission): Map<string, string> => {
  const packageScripts = readDocument("json", textAt(submission, "base", "package.json") ?? "")?.scripts;
  const programs = new Map<string, string>();
  for (const source of definitionsIn(submission)) {
    const workflow = readWorkflow(textAt(submission, "base", source) ?? "");
    for (const { settings, steps } of workflow?.jobs ?? []) {
      const defaults = [settings, workflow?.document].map((each) => at(each, "defaults", "run", "working-directory"));
      for (const step of steps) {
        const own = isAction(source) && posix.dirname(source);
        const folders = [".", ...stringsOf([step["working-directory"], ...defaults, own])];
        const run = stringsOf(step.run).flatMap((script) => programsOf(script, packageScripts));
        for (const path of folders.flatMap((folder) => run.map((each) => posix.join(folder, each))))
          programs.set(path, source);
        for (const action of stringsOf(step.uses).filter((uses) => uses.startsWith("./"))) {
          programs.set(posix.join(action, "/"), source);
        }
      }
    }
  }
  return programs;
});

/** The workflow that runs this path, as a script or as part of a local action. A test is not CI's own code. */
export function runByCi(submission: Submission, path: string): string | undefined {
  const role = isShellScript(path) ? "source" : roleOf(fileAt(submission, path));
  if (role === "test") return undefined;
  const programs = programsByCi(submission);
  if (role === "docs") return programs.get(path);
  const folders = [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));
  return [path, ...folders, ...(isAction(path) && folders.length === 0 ? ["./"] : [])]
    .map((each) => programs.get(each))
    .find(Boolean);
}
