import { join } from "node:path/posix";
import QuickLRU from "quick-lru";
import { type Command, commandsOf, type Word, withSubstitutions } from "../../gate/syntax/shell.ts";
import { quote } from "../ecosystems/shell.ts";
import type { TreeView } from "../tree-view.ts";
import { nox } from "./tasks/nox.ts";
import { packageScripts } from "./tasks/package-scripts.ts";
import { preCommit } from "./tasks/pre-commit.ts";
import { recipes } from "./tasks/recipes.ts";
import { shellScripts } from "./tasks/shell-scripts.ts";
import type { Opener, Task } from "./tasks/task.ts";
import { tox } from "./tasks/tox.ts";
import { programIn, unwrap } from "./wrappers.ts";

const OPENERS: Opener[] = [packageScripts, recipes, tox, nox, preCommit, shellScripts];
/** Bounds scripts that call one another many times over. */
const MOST_TASKS = 500;
/** Many jobs run the same scripts. */
const parsed = new QuickLRU<string, Command[]>({ maxSize: MOST_TASKS });

type Variables = Record<string, string>;

/** A plain command that a script comes to run. */
export interface Call {
  /** Shell words. The first is a program's bare name. */
  words: string[];
  /** From the repository's root. */
  folder: string;
  env: Variables;
  /** Its failure would not fail the outermost script, or it may not run at all. */
  mayFail: boolean;
  /** False where a word or the folder depends on something that only a run could tell. */
  isKnown: boolean;
  /** The scripts, targets and hooks that lead to it, outermost first. */
  through: Task[];
  /** The program as it was written. */
  program?: string | undefined;
  /** The command as it was written. */
  source?: Command;
  /** Those of `env` that are only a shell's own variables. */
  unexported?: string[];
}

type Context = Omit<Call, "words">;

/** The plain commands of a script, through package scripts, Make, just, tox, nox, pre-commit and shell scripts. */
export function callsOf(tree: TreeView, start: Task, env: Variables = {}): Promise<Call[]> {
  let opened = 0;
  async function expand(task: Task, outer: Context): Promise<Call[]> {
    const isLoop = outer.through.some(({ script, folder }) => script === task.script && folder === task.folder);
    if (isLoop || ++opened > MOST_TASKS) return [];
    const calls: Call[] = [];
    for (const call of ownCalls(task, outer)) {
      const program = programIn(call.words[0] ?? "");
      let tasks: Task[] | null = null;
      for (const open of OPENERS) tasks ??= await open({ ...call, tree, program });
      if (!tasks) calls.push({ ...call, program: call.words[0], words: call.words.with(0, program) });
      for (const inner of tasks ?? []) calls.push(...(await expand(inner, call)));
    }
    return calls;
  }
  return expand(start, { folder: start.folder, env, mayFail: false, isKnown: true, through: [] });
}

/** Follows one script's `cd`, `set` and variables. */
function* ownCalls(task: Task, outer: Context): Iterable<Call> {
  const commands = parsed.get(task.script) ?? withSubstitutions(commandsOf(task.script));
  parsed.set(task.script, commands);
  const through = [...outer.through, task];
  const env = { ...outer.env, ...task.env };
  const unexported = new Set(outer.unexported);
  const folders = [task.folder];
  let stopsAtError = task.stopsAtError ?? false;
  for (const [at, command] of commands.entries()) {
    const written = command.words.flatMap((word) => filled(word, env));
    const [program = "", target = "."] = command.words.map(({ value }) => value);
    const depth = command.within.filter((each) => each === "subshell").length;
    folders.length = Math.min(folders.length, depth + 1);
    const folder = folders.at(-1) ?? task.folder;
    const assigned = Object.fromEntries(command.assignments.map(({ name, value }) => [name, textOf(value, env)]));
    for (const name of [...Object.keys(assigned), ...(program === "export" ? written : [])]) {
      if (program) unexported.delete(name);
      else if (!(name in env)) unexported.add(name);
    }
    if (["", "export"].includes(program)) Object.assign(env, isConditional(command) ? {} : assigned);
    else if (program === "set") stopsAtError = /^-\w*e/.test(target) || (stopsAtError && !/^\+\w*e/.test(target));
    // A script that goes to a folder which it works out, as from its own path, nearly always goes to the root.
    else if (program === "cd") folders[depth] = target.includes("$(") ? folder : join(folder, target, ".");
    else {
      const bare = unwrap(written, { ...env, ...assigned });
      const place = join(folder, bare.folder);
      const isKnown = ![place, ...bare.words].some((word) => /\$(?!\()/.test(word.replace(/'[^']*'/g, "")));
      const mayFail = outer.mayFail || !!task.mayFail || isExcused(command, commands.slice(at + 1), stopsAtError);
      const about = { folder: place, mayFail, isKnown, through, source: command, unexported: [...unexported] };
      if (bare.words.length > 0) yield { ...bare, ...about };
    }
  }
}

const isConditional = ({ within, before }: Command): boolean =>
  before === "||" || within.some((each) => each !== "subshell" && each !== "group");

function isExcused(command: Command, later: Command[], stopsAtError: boolean): boolean {
  if (isConditional(command)) return true;
  const end = [command, ...later].findIndex(({ after }) => after !== "&&");
  const [joint, rest] = [[command, ...later][end]?.after, later.slice(end)];
  const failsLater = rest.some(({ words }) => /^(exit [^0]|false$)/.test(words.map(({ value }) => value).join(" ")));
  if (joint === "||") return !failsLater;
  // Even `set -e` goes on after a failure before `&&`.
  return joint !== ";" || (rest.length > 0 && (end > 0 || !stopsAtError));
}

const VARIABLE = /\$(?:(\w+)|\{(\w+)\})/g;

const textOf = ({ value }: Word, env: Variables): string =>
  value.replace(VARIABLE, (whole, bare, braced) => env[bare ?? braced] ?? whole);

/** A word with the known variables put in. Unquoted, it splits as in a shell. */
function filled(word: Word, env: Variables): string[] {
  if (word.variables.length === 0 || word.substitutions.length > 0) return [word.text];
  const value = textOf(word, env);
  if (value.includes("$")) return [word.text];
  return word.text.includes('"') ? [quote(value)] : value.split(/\s+/).filter(Boolean);
}
