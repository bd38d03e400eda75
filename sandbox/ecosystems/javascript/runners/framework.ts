import type { TestResult } from "../../../../gate/schema/evidence.ts";

/** A JavaScript test framework. Words keep their shell quoting. */
export interface Framework {
  name: string;
  starts(program: string, args: string[]): boolean;
  /** Whether the word after this flag is its value, not a test file. */
  takesValue(flag: string): boolean;
  /** Flags and subcommands to take out of the script, since `arguments` gives its own. */
  replaces: string[];
  arguments(call: { options: string[]; report: string; targets: string[]; limited: boolean }): string[];
  parse(report: string, pathOf: (printed: string) => string): TestResult[];
  /** Code for the end of a test file, that fails through the framework's usual assertions. */
  canary(name: string, isModule: boolean): string;
}
