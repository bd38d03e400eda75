import { join } from "node:path/posix";
import { recipesOf } from "../../../gate/syntax/recipes.ts";
import { unquote } from "../../ecosystems/shell.ts";
import { type Opener, type Task, UNKNOWN, valuesOf } from "./task.ts";

const FILES = new Map([
  ["make", ["GNUmakefile", "makefile", "Makefile"]],
  ["just", ["justfile", "Justfile", ".justfile"]],
]);
const ASSIGNMENT = /^(?:export +)?([\w-]+)[ \t]*([:?+]*)=[ \t]*([^#\r\n]*)/gm;
const DEEPEST_VARIABLE = 8;
const LONGEST_LINE = 10_000;

function variablesIn(text: string, given: string[]): Map<string, string> {
  const variables = new Map([["MAKE", "make"]]);
  for (const [, name = "", how, value = ""] of [text, ...given].join("\n").matchAll(ASSIGNMENT)) {
    if (how === "?" && variables.has(name)) continue;
    variables.set(name, `${how === "+" ? (variables.get(name) ?? "") : ""} ${value}`.trim());
  }
  return variables;
}

function fillMake(line: string, variables: Map<string, string>, depth = 0): string {
  if (depth > DEEPEST_VARIABLE || line.length > LONGEST_LINE) return UNKNOWN;
  return line.replace(/\$(?:\$|\(shell |[({]([\w-]+)[)}]|\([^()]*\)|.)/g, (found, name?: string) => {
    if (found === "$$") return "$";
    if (found === "$(shell ") return "$(";
    return name ? fillMake(variables.get(name) ?? "", variables, depth + 1) : UNKNOWN;
  });
}

/** A name that is no variable is a recipe's parameter, and the caller gave none. */
const fillJust = (line: string, variables: Map<string, string>): string =>
  line.replace(/\{\{(.*?)\}\}/g, (_, inner: string) => {
    const value = variables.get(inner.trim()) ?? (/^[\w-]+$/.test(inner.trim()) ? '""' : "");
    return /^(["'])([^"']*)\1$/.exec(value)?.[2] ?? UNKNOWN;
  });

/** Make's and just's targets, each after those that it needs. */
export const recipes: Opener = async ({ tree, program, words, folder: start }) => {
  const names = FILES.get(program);
  if (!names) return null;
  const args = words.slice(1).map(unquote);
  const [[moved], [file]] = [valuesOf(args, /^(-C|--directory)$/), valuesOf(args, /^(-f|--(just)?file)$/)];
  const folder = join(start, moved ?? ".", ".");
  const path = (file ? [file] : names).map((name) => join(folder, name)).find((each) => tree.files.has(each));
  const text = ((path && (await tree.read(path))) ?? "").replace(/^\uFEFF/, "");
  const variables = variablesIn(text.replace(/\\\r?\n/g, " "), args);
  const fill = (line: string): string => (program === "make" ? fillMake : fillJust)(line, variables);
  const all = recipesOf(text).filter(({ target }) => target);
  const seen = new Set<string>();
  const tasksOf = (name: string): Task[] => {
    if (seen.has(name)) return [];
    seen.add(name);
    return all
      .filter(({ target }) => target === name)
      .flatMap(({ needs, lines }) => [
        ...fill(needs.join(" ")).split(/\s+/).flatMap(tasksOf),
        ...lines.map(({ script, ignoresFailure }) => ({ script: fill(script), folder, name, mayFail: ignoresFailure })),
      ]);
  };
  const targets = args.filter((arg) => !/^-|=|^\d+$/.test(arg) && arg !== moved && arg !== file);
  return (targets.length > 0 ? targets : [all[0]?.target ?? ""]).flatMap(tasksOf);
};
