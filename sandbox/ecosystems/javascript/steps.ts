import { basename } from "node:path/posix";
import { isOperator, unquote } from "../shell.ts";
import { ava } from "./runners/ava.ts";
import { bunTest } from "./runners/bun.ts";
import type { Framework } from "./runners/framework.ts";
import { jest } from "./runners/jest.ts";
import { mocha } from "./runners/mocha.ts";
import { nodeTest } from "./runners/node-test.ts";
import { tap } from "./runners/tap.ts";
import { tape } from "./runners/tape.ts";
import { vitest } from "./runners/vitest.ts";

export const FRAMEWORKS: Framework[] = [vitest, jest, mocha, tap, tape, ava, nodeTest, bunTest];

/** Programs that name a framework without running its tests. */
const MENTIONS = new Set(["echo", "rm", "rimraf", "mkdir", "cp", "cd"]);
const NAMES_A_FORMAT = /^(-R|--(test-)?reporters?|--format)$/;

/** A step of the test script that starts a known framework. */
export interface TestStep {
  framework: Framework;
  /** Up to and including the program: variables and wrappers such as c8. */
  launcher: string[];
  options: string[];
  /** The files, folders or patterns that it selects. */
  targets: string[];
}
/** Any other step is kept as it was written. */
export type Step = TestStep | string;

export const isTestStep = (step: Step): step is TestStep => typeof step !== "string";

export const startsFramework = (words: string[]): boolean => isTestStep(toStep(words, FRAMEWORKS));

/** If no step starts a framework, a last `node file.js` is taken for a file of `direct`'s tests. */
export function recogniseSteps(commands: string[][], direct: Framework): Step[] {
  const steps = commands.map((words) => toStep(words, FRAMEWORKS));
  const last = commands.at(-1);
  return last && !steps.some(isTestStep) ? steps.with(-1, toStep(last, [direct])) : steps;
}

function toStep(words: string[], frameworks: Framework[]): Step {
  // What follows a pipe or a redirection only reshapes the output that people read.
  const end = words.findIndex(isOperator);
  const own = end < 0 ? words : words.slice(0, end);
  for (const at of MENTIONS.has(own[0] ?? "") ? [] : own.keys()) {
    const framework = frameworks.find((each) => startsAt(each, own, at));
    if (framework)
      return { framework, launcher: own.slice(0, at + 1), ...splitArguments(framework, own.slice(at + 1)) };
  }
  return words.join(" ");
}

/** In `node --test-reporter tap`, the last word is no program. */
function startsAt(framework: Framework, words: string[], index: number): boolean {
  if (NAMES_A_FORMAT.test(words[index - 1] ?? "")) return false;
  return framework.starts(basename(unquote(words[index] ?? "")), words.slice(index + 1));
}

function splitArguments(framework: Framework, words: string[]): Pick<TestStep, "options" | "targets"> {
  const groups: string[][] = [];
  const subcommand = words.indexOf(framework.subcommand ?? "--");
  for (const word of words.filter((each, at) => each !== "--" && at !== subcommand)) {
    const [flag = "", value] = groups.at(-1) ?? [];
    const isValue = /^-[^=]+$/.test(flag) && !value && !word.startsWith("-") && framework.takesValue(flag);
    if (isValue) groups.at(-1)?.push(word);
    else groups.push([word]);
  }
  const kept = groups.filter(([word = ""]) => !framework.replaces.includes(word.replace(/=.*/s, "")));
  const isOption = ([word = ""]: string[]): boolean => word.startsWith("-");
  return { options: kept.filter(isOption).flat(), targets: kept.filter((group) => !isOption(group)).flat() };
}
