import type { Table } from "../../syntax/documents.ts";
import type { Setting } from "../../syntax/settings.ts";

export type CheckKind = "security" | "type" | "lint" | "format" | "test";

/** What a setting holds, which says which way it demands less. */
export type SettingKind =
  | "script"
  | "options"
  | "excludedCode"
  | "includedCode"
  | "threshold"
  | "excludedTests"
  | "includedTests"
  | "exemptions"
  | "selection"
  | "leniency"
  | "strictness"
  | "severity";

/** The programs that check a project, and how they are called. */
export interface Programs {
  /** Test runners whose arguments are read. A match's first and last words are the tool's name. */
  runners?: RegExp;
  /** Linters and type checkers whose arguments are read. */
  checkers?: RegExp;
  /** The words that make a command a check, beyond plain ones such as `test` and `lint`. */
  kinds?: Partial<Record<CheckKind, RegExp>>;
  /** A command's start, with its options, after which the real command begins. */
  launcher?: RegExp;
  /** One word before the path of the script that it runs. */
  interpreter?: RegExp;
  /** Programs that run commands which are written elsewhere. */
  delegating?: RegExp;
  /** Programs that check nothing, though their arguments may name a check. */
  idle?: RegExp;
}

/** The options of those programs. A script passes them on, so each counts after any program. */
export interface Options {
  /** They pick what is run, mostly by a value. */
  filters?: string[];
  /** They skip the check, or let it pass. */
  shortCuts?: string[];
  /** Short cuts that mean something else to other tools, by tool. */
  shortCutsOf?: Record<string, string[]>;
  /** Their value is a least figure. */
  thresholds?: string[];
  /** They make a check stricter. One may have a value, after a space. */
  demands?: string[];
  /** Their value is a path that is no test to run. */
  withPath?: string[];
}

/** A manifest whose runner settings can be told from the rest by key. */
export interface SharedManifest {
  name: string;
  parse(text: string): unknown;
  write(table: Table): string;
  runnerKeys: string[][];
}

/** How a language's tests, linters and type checkers are started, and what makes them demand less. */
export interface RunnerSettings {
  programs?: Programs;
  options?: Options;
  /** Named scripts at the root of a project, and the command that runs one. Its first group is the script's name. */
  scripts?: { file: string; call: RegExp; read(text: string): Table };
  /** The names of linters' and type checkers' settings files. The runners' are in `paths`. */
  checkerFiles?: RegExp;
  /** By a file's name, where it is not plain TOML or YAML. A reader throws on a malformed text. */
  readers?: [name: RegExp, read: (text: string, path: string) => Setting[]][];
  /** Patterns for a file's name and a setting's dotted key, as in `package.json.scripts.test`. */
  keys?: Partial<Record<SettingKind, RegExp>>;
  /** The keys of a runner's section in a file that has other jobs too. */
  runnerSection?: RegExp;
  sharedManifest?: SharedManifest;
  /** A line that sets up a runner, in a shared file that cannot be split by key. */
  runnerLine?: RegExp;
  /** Helpers that a runner loads though no test imports them. */
  loadedUnasked?: RegExp;
  /** A line that takes its test file out of the default run. */
  buildTag?: RegExp;
  /** Rewrites its tools' own notation in a pattern of paths. */
  toGlob?(pattern: string): string;
}
