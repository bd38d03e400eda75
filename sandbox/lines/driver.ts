import type { TestResult } from "../../gate/schema/evidence.ts";
import type { Invocation, Runner } from "../ecosystems/ecosystem.ts";
import type { Finished } from "../isolation/process.ts";
import type { TreeView } from "../tree-view.ts";

/**
 * Runs a project's tests again and again on one instrumented copy of the tree.
 *
 * The wraps in that copy read `$ASSAY_OUT/lines/breakage`, the id that is switched on or 0, which is written before
 * each run. They append `ID<tab>MARKER<newline>` to `$ASSAY_OUT/lines/hits`: with 0, for each wrap that runs; otherwise
 * for that one, and as `-ID` where it ran and could change nothing. The marker says which test was running, as well as the runner can tell.
 */
export interface Driver extends Partial<AsyncDisposable> {
  /** Called before the first run, and whenever files have changed. Gives the compiler's errors; throws if it has none to give. */
  build?(): Promise<BuildError[]>;
  /** Starts what its first run would have to wait for, while another copy is finding what the tests reach. */
  warmUp?(): void;
  /** Its results have the ids that the runner's ordinary runs give. Null if it ran out of time. */
  run(request: RunRequest): Promise<TestResult[] | null>;
  /** The tests that a marker may stand for. By default a marker is a test's id or its file, and any other means them all. */
  testsMarked?(marker: string, tests: TestResult[]): TestResult[];
  /** With nothing switched on, a run of a few `tests` is quicker than one of their files, and tells all that they reach. */
  surveysChosenTests?: boolean;
  /** A second copy would cost a second slow build, so all runs share one. */
  isCostlyToCopy?: boolean;
  /** What it calls the tests that each take a build, and that a run of the whole suite therefore leaves out. */
  slowTests?: string;
}

export interface RunRequest {
  /** Null for the whole suite. */
  files: string[] | null;
  /** With these, only they need to run, and the run may stop at the first failure. */
  tests?: TestResult[];
  /** It asks for the driver's `slowTests` alone. */
  isSlow?: boolean;
  milliseconds: number;
}

export interface BuildError {
  /** From the repository's root. */
  path: string;
  line: number;
  column?: number;
}

/** The copy, as a driver can use it. Commands run in the project's folder, in the sandbox. What they write stays. */
export interface Copy {
  tree: TreeView;
  /** The files that have breakages. */
  paths: string[];
  /** What the ordinary run at head gave. */
  tests: TestResult[];
  /** With no time given, it has what is left of the budget. */
  shell(script: string, milliseconds?: number): Promise<Finished>;
  /** Runs an ordinary invocation and reads its report. Null if it ran out of time. */
  invoke(invocation: Invocation, milliseconds: number): Promise<TestResult[] | null>;
  /** Starts a program that stays, and that answers each line of JSON on descriptor 3 with one of its own. */
  start(script: string): Dialogue;
  /** A path as a command printed it, from the repository's root. */
  pathOf(printed: string): string;
}

export interface Dialogue extends AsyncDisposable {
  /** Null if the time ran out, which also ends the program. Throws, with its output, if it ended by itself. */
  ask(request: unknown, milliseconds: number): Promise<unknown>;
}

/** Starts the runner afresh for each run, which works for any of them. */
export const coldDriver = (runner: Runner, copy: Copy): Driver => ({
  run: ({ files, milliseconds }) => copy.invoke(runner.invocation(files, copy.tree), milliseconds),
});

export function testsMarked(marker: string, tests: TestResult[]): TestResult[] {
  const own = tests.filter(({ id, file }) => marker === id || marker === file);
  return own.length > 0 ? own : tests;
}
