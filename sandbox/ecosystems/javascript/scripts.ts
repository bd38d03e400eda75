import { basename } from "node:path/posix";
import picomatch from "picomatch";
import { isOperator, stepsOf, unquote } from "../shell.ts";
import { startsFramework } from "./steps.ts";

type Scripts = Record<string, string>;

const MANAGERS = new Set(["npm", "pnpm", "yarn", "bun"]);
const SCRIPT_LISTS = new Set(["run-s", "run-p", "npm-run-all", "npm-run-all2"]);
const RUN_WORDS = new Set(["run", "run-script", "--run", "-s", "--silent", "--if-present"]);
const LINT_SCRIPT = /^((test|check)[:_-])?(lint|format|fmt|prettier|typecheck|types|spell(check)?)($|[:_-])/;
/** Linters, and uploaders of coverage. */
const NOT_TESTS = new Set(
  [
    ["eslint", "oxlint", "biome", "prettier", "dprint", "oxfmt", "standard", "semistandard", "ts-standard", "xo"],
    ["jshint", "tslint", "stylelint", "markdownlint", "cspell", "knip", "publint", "attw", "tsd"],
    ["codecov", "coveralls"],
  ].flat(),
);
const ASSIGNMENT = /^\w+=/;

/** A script's steps, with the scripts that it calls written out in place. Linting is left out: it is no test. */
export function expandScript(script: string, scripts: Scripts, callers: string[] = []): string[][] {
  return stepsOf(script).flatMap((words) => {
    const start = words.findIndex((word) => !ASSIGNMENT.test(word) && !["cross-env", "env"].includes(word));
    if (start < 0) return [words];
    const call = words.some(isOperator) ? null : scriptCall(words.slice(start), scripts);
    if (!call) return isNoTest(words.slice(start)) ? [] : [words];
    const names = call.names.filter((name) => !callers.includes(name));
    const steps = names.flatMap((name) => {
      const texts = [scripts[`pre${name}`] ?? "", `${scripts[name]} ${call.extra.join(" ")}`];
      const inner = texts.flatMap((text) => keepingFolder(expandScript(text, scripts, [...callers, name]), callers));
      return LINT_SCRIPT.test(name) && !inner.some(startsFramework) ? [] : inner;
    });
    return steps.map((step) => [...words.slice(0, start), ...step]);
  });
}

/** Each script has its own shell, so its `cd` must not move the steps after it. */
function keepingFolder(steps: string[][], callers: string[]): string[][] {
  if (!steps.some(([program]) => program === "cd")) return steps;
  const variable = `folder${callers.length}`;
  return [[`${variable}=$PWD`], ...steps, ["cd", `"$${variable}"`]];
}

function scriptCall([program = "", ...args]: string[], scripts: Scripts): { names: string[]; extra: string[] } | null {
  if (SCRIPT_LISTS.has(program)) {
    const globs = args.filter((word) => !word.startsWith("-")).map(unquote);
    const matching = (glob: string) => Object.keys(scripts).filter((name) => picomatch.isMatch(name, glob));
    return { names: globs.flatMap(matching), extra: [] };
  }
  if (!MANAGERS.has(program) && !(program === "node" && args[0] === "--run")) return null;
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const [word = "", ...flags] = args.slice(0, end).filter((each) => !RUN_WORDS.has(each));
  const name = word === "t" ? "test" : unquote(word);
  // npm keeps the flags before `--`, such as --workspaces, for itself.
  if (!Object.hasOwn(scripts, name) || (program === "npm" && flags.some((flag) => flag.startsWith("-")))) return null;
  return { names: [name], extra: [...flags, ...args.slice(end + 1)] };
}

function isNoTest(words: string[]): boolean {
  const program = basename(words.find((word) => !MANAGERS.has(word) && !["npx", "exec"].includes(word)) ?? "");
  return NOT_TESTS.has(program) || (program.endsWith("tsc") && words.includes("--noEmit"));
}
