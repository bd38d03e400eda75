import type { Query } from "../../syntax/grammar.ts";

/** What makes installing or building a package run code. Each `name` is tested on a file's name in lower case. */
export interface InstallHooks {
  /** The names of files that run merely by being there. */
  runByThemselves?: RegExp;
  /** Whether a file with such a name is an ordinary module all the same. */
  isModule?(path: string, exists: (path: string) => boolean): boolean;
  /** In a build script, the code that starts programs or reaches the network. */
  code?: { name: RegExp; query: Query };
  /** In a file of settings, the lines that name something to run. */
  settings?: { name: RegExp; line: RegExp }[];
  /** In a JSON manifest, the entries of `scripts` that the installer runs. */
  scripts?: {
    name: RegExp;
    isHook(script: string, command: string): boolean;
    /** The other scripts that a command may start. */
    calledBy?(command: string): string[];
  };
}
