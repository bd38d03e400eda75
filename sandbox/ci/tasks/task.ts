import type { TreeView } from "../../tree-view.ts";

/** Shell text that a command stands for: a package script, a recipe's line, a hook. */
export interface Task {
  script: string;
  /** From the repository's root. */
  folder: string;
  /** What the project calls it. */
  name?: string;
  isPackageScript?: true;
  /** The variables that its runner sets for it. */
  env?: Record<string, string>;
  /** Its failure is ignored. */
  mayFail?: boolean;
  /** Its shell ends at the first command that fails, as with `set -e`. */
  stopsAtError?: boolean;
  /** What its session installs first: the arguments of each `pip install`, as shell words. */
  installs?: string[][];
  /** It fails if it rewrites a file. */
  isHook?: true;
  /** Those of the paths that it is handed as further arguments. */
  files?(paths: string[]): string[];
}

export interface Request {
  tree: TreeView;
  /** The program's name, without its folder. */
  program: string;
  /** Shell words, as written. */
  words: string[];
  folder: string;
  env: Record<string, string>;
}

/** Null for a command that is not this task runner's. */
export type Opener = (request: Request) => Promise<Task[] | null>;

/** Stands for a value that only a run could tell. A command that holds it is not run. */
export const UNKNOWN = "$ASSAY_UNKNOWN";

/** The values that a command gives to an option, as `-e x` or `--env=x`. */
export function valuesOf(args: string[], option: RegExp): string[] {
  return args.flatMap((arg, at) => {
    const [name = "", ...value] = arg.split("=");
    if (!option.test(name)) return [];
    return value.length > 0 ? value.join("=") : (args[at + 1] ?? []);
  });
}
