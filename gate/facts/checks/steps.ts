import QuickLRU from "quick-lru";
import { type Command, commandsOf, type Word } from "../../syntax/shell.ts";
import { checkKindOf, findProgram } from "./tools.ts";

/** One command of a script that may run checks. */
export interface Step {
  /** Without what only launches it. No word holds a space. */
  words: string[];
  /** All of it, as written. */
  text: string;
  /** What keeps its failure from failing the script, as written. */
  excusedBy: string | null;
}

const PASSES = /^(true|exit 0)$/;
const FAILS = /^((exit|return)( "?[1-9$].*)?|false|(die|fail\w*)( .*)?)$/;

const textOf = ({ words }: Command): string => words.map(({ text }) => text).join(" ");

/** So that patterns can tell words by spaces, those within one become no-break spaces, and leave an expression. */
const unspaced = ({ text }: Word): string =>
  text.replace(/\$\{\{.{0,500}?\}\}/gs, (expression) => expression.replace(/\s/g, "")).replace(/\s+/g, "\u00A0");

function withoutLaunchers(words: string[]): string[] {
  const launcher = findProgram("launcher", words.join(" "))?.[0];
  return launcher ? withoutLaunchers(words.slice(launcher.split(" ").length - 1)) : words;
}

const programOf = (command: Command): string[] => withoutLaunchers(command.words.map(unspaced));

/** The script in lists: commands that share a line or an operator, with any group that an `||` leads to. */
function listsOf(commands: Command[]): Command[][] {
  const lists: Command[][] = [];
  let groupDepth = Number.POSITIVE_INFINITY;
  for (const [at, command] of commands.entries()) {
    const previous = commands[at - 1];
    const depth = command.within.length;
    if (depth < groupDepth) groupDepth = Number.POSITIVE_INFINITY;
    if (command.before === "||" && depth > (previous?.within.length ?? 0)) groupDepth = depth;
    if (command.before !== ";" || command.line === previous?.line || depth >= groupDepth) lists.at(-1)?.push(command);
    else lists.push([command]);
  }
  return lists;
}

/** Says what swallows the failure of a list's command. A retry does not, nor does noting the failure down. */
function excusesIn(list: Command[]): (at: number) => string | null {
  const start = list.findLastIndex(({ before }) => before === "||");
  const fails = (each: Command): boolean =>
    each.assignments.length > 0 || FAILS.test(textOf(each)) || !!checkKindOf(programOf(each));
  const fallback = list.slice(start).some(fails) ? undefined : list[start];
  const last = list.at(-1);
  const ending =
    last?.before === ";" && last.within.length === 0 && PASSES.test(textOf(last)) ? `; ${textOf(last)}` : null;
  return (at) => (fallback && at < start ? `|| ${textOf(fallback)}` : ending);
}

/** The commands that it stands for: those of `sh -c "…"`, or of `name=$(…)`. */
function innerCommandsOf({ words, assignments }: Command): Command[] | undefined {
  if (words.length === 0) return assignments.flatMap(({ value }) => value.substitutions);
  const [shell = "", option = "", script = ""] = words.map(({ value }) => value);
  return /^(ba|z)?sh$/.test(shell) && /^-\w*c$/.test(option) ? commandsOf(script) : undefined;
}

function stepsAmong(commands: Command[], readsStatus: boolean): Step[] {
  let fromHereOn: string | null = null;
  return listsOf(commands).flatMap((list) => {
    const excuseAt = excusesIn(list);
    return list.flatMap((command, at): Step[] => {
      const text = textOf(command);
      if (text.startsWith("set +e") && !readsStatus) fromHereOn ??= "set +e";
      if (text.startsWith("set -e") && fromHereOn === "set +e") fromHereOn = null;
      if (text === "exit 0" && list.length === 1 && command.within.length === 0) fromHereOn = text;
      // What runs only after a failure is no check.
      if (command.before === "||") return [];
      const inner = innerCommandsOf(command);
      const steps = inner ? stepsAmong(inner, readsStatus) : [{ words: programOf(command), text, excusedBy: null }];
      return steps.map((step) => ({ ...step, excusedBy: step.excusedBy ?? excuseAt(at) ?? fromHereOn }));
    });
  });
}

/** The two sides of a workflow share most of their scripts, and so do generated workflows. */
const known = new QuickLRU<string, readonly Step[]>({ maxSize: 500 });

/** The commands that a script runs when all goes well. */
export function stepsIn(script: string): readonly Step[] {
  const steps = known.get(script) ?? stepsAmong(commandsOf(script), /\$\?|PIPESTATUS/.test(script));
  known.set(script, steps);
  return steps;
}
