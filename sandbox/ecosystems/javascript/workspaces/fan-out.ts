import { relative } from "node:path/posix";
import picomatch from "picomatch";
import { unquote } from "../../shell.ts";
import type { Package } from "./members.ts";

const TASK_RUNNER = /^((npx|bunx|bun|yarn|pnpm|run|exec) )*(turbo|lerna|nx|lage|wsrun) /;
const MANAGER_FAN_OUTS = [
  /^pnpm (\S+ )*?(-r|--recursive|recursive|-F|--filter)[ =]/,
  /^npm (\S+ )*?(--workspaces?|-ws?|--ws)[ =]/,
  /^bun (\S+ )*?(-F|--filter|--workspaces)[ =]/,
  /^yarn workspaces? /,
];
const FILTER_FLAG = /^(-F|--filter|-w|--workspace|--scope|workspace)$/;
/** Such a filter picks by dependencies or by git history. */
const RELATIVE_FILTER = /\.\.\.|\[/;

/** Whether a command runs a script in a workspace's packages. */
export function isFanOut(command: string[]): boolean {
  const [own] = `${command.join(" ")} `.split(/(?<= )-- /);
  return [TASK_RUNNER, ...MANAGER_FAN_OUTS].some((pattern) => pattern.test(own ?? ""));
}

export interface FanOut {
  /** Its words, among which are the names of the scripts that it runs. */
  words: string[];
  reaches(member: Package): boolean;
}

export function fanOutOf(command: string[], root: string): FanOut {
  const words = command.flatMap((word) => unquote(word).split(/[=,](?![^{]*\})/));
  const filters = words.filter(
    (word, index) => FILTER_FLAG.test(words[index - 1] ?? "") && !RELATIVE_FILTER.test(word),
  );
  const picks = ({ folder, manifest }: Package, filter: string): boolean =>
    [manifest.name, manifest.name.replace(/^@.*\//, ""), relative(root, folder)].some((name) =>
      picomatch.isMatch(name, filter.replace(/^!/, "") || "**"),
    );
  const { wanted = [], unwanted = [] } = Object.groupBy(filters, (each) =>
    each.startsWith("!") ? "unwanted" : "wanted",
  );
  return {
    words,
    reaches: (member) =>
      (wanted.length === 0 || wanted.some((filter) => picks(member, filter))) &&
      !unwanted.some((filter) => picks(member, filter)),
  };
}
