import { basename } from "node:path/posix";
import picomatch from "picomatch";
import { isOperator, stepsOf, unquote } from "../shell.ts";

type Scripts = Record<string, string>;

const MANAGERS = new Set(["npm", "pnpm", "yarn", "bun"]);
const SCRIPT_LISTS = new Set(["run-s", "run-p", "npm-run-all", "npm-run-all2"]);
const RUN_WORDS = new Set(["run", "run-script", "--run", "-s", "--silent", "--if-present"]);
const LINT_SCRIPT = /(^|[:_-])(lint|format|fmt|prettier|typecheck|types|spell(check)?)($|[:_-])/;
const LINTERS = new Set(
  [
    ["eslint", "oxlint", "biome", "prettier", "dprint", "oxfmt", "standard", "semistandard", "ts-standard", "xo"],
    ["jshint", "tslint", "stylelint", "markdownlint", "cspell", "knip", "publint", "attw", "tsd"],
  ].flat(),
);
const ASSIGNMENT = /^\w+=/;

/** A script's steps, with the scripts that it calls written out in place. Linting is left out: it is no test. */
export function expandScript(script: string, scripts: Scripts, callers: string[] = []): string[][] {
  return stepsOf(script).flatMap((words) => {
    const start = programIndex(words);
    const call = words.some(isOperator) ? null : scriptCall(words.slice(start), scripts);
    if (!call) return isLinter(words.slice(start)) ? [] : [words];
    const names = call.names.filter((name) => !callers.includes(name) && !LINT_SCRIPT.test(name));
    const steps = names.flatMap((name) => {
      const withHook = `${scripts[`pre${name}`] ?? ""}\n${scripts[name]} ${call.extra.join(" ")}`;
      return expandScript(withHook, scripts, [...callers, name]);
    });
    return steps.map((step) => [...words.slice(0, start), ...step]);
  });
}

/** Where the program is, after any variables that are set for it. */
function programIndex(words: string[]): number {
  return Math.max(
    0,
    words.findIndex((word) => !ASSIGNMENT.test(word) && !["cross-env", "env"].includes(word)),
  );
}

function scriptCall([program = "", ...args]: string[], scripts: Scripts): { names: string[]; extra: string[] } | null {
  if (SCRIPT_LISTS.has(program)) {
    const globs = args.filter((word) => !word.startsWith("-")).map(unquote);
    const matching = (glob: string) => Object.keys(scripts).filter((name) => picomatch.isMatch(name, glob));
    return { names: globs.flatMap(matching), extra: [] };
  }
  if (!MANAGERS.has(program) && !(program === "node" && args[0] === "--run")) return null;
  const [word = "", ...extra] = args.filter((each) => !RUN_WORDS.has(each) && each !== "--");
  const name = word === "t" ? "test" : unquote(word);
  return Object.hasOwn(scripts, name) ? { names: [name], extra } : null;
}

function isLinter(words: string[]): boolean {
  const program = basename(words.find((word) => !MANAGERS.has(word) && !["npx", "exec"].includes(word)) ?? "");
  return LINTERS.has(program) || (program.endsWith("tsc") && words.includes("--noEmit"));
}
