import type { TestResult } from "../../../gate/schema/evidence.ts";
import type { BuildError, Copy, Driver, RunRequest } from "../../lines/driver.ts";
import { type Build, parseCargoBuild } from "../../reports/cargo-build.ts";
import { parseLibtest } from "../../reports/libtest.ts";
import { withUniqueIds } from "../../reports/results.ts";
import { endOf } from "../../trouble.ts";
import { quote } from "../shell.ts";
import { Panics } from "./panics.ts";
import { doctestsOf, mayHold, testsOf } from "./results.ts";

const CHOOSES_TARGETS = /(^| )--(lib|bins?|tests?|examples?|bench(es)?|all-targets)\b/;
/** Doctests are run apart, and a failure's message is only told when output is captured. */
const OVERRULED = /(^| )--(doc|no-?capture)(?= |$)/g;
const PACKAGES = /(?<=^| )(--workspace|(-p|--package|--exclude|--manifest-path)[ =]\S+)/g;
/** libtest cannot stop at a failure, so a few tests are asked before the rest. */
const FIRST_FEW = 8;

const isDoctest = ({ file }: TestResult): boolean => file === null;

/** Builds the test programs once, and then starts them without Cargo. `choice` is what the project gives `cargo test`. */
export class CargoDriver implements Driver {
  readonly isCostlyToCopy = true;
  readonly slowTests = "doctests";
  readonly #copy: Copy;
  readonly #prelude: string;
  readonly #choice: string;
  #panics: Panics;
  #libraries: Build["libraries"] = new Map();
  /** The first file of each test program, by the program's name. */
  #roots = new Map<string, string>();
  #printed = Buffer.alloc(0);

  constructor(copy: Copy, prelude: string, choice: string) {
    this.#copy = copy;
    this.#prelude = `${prelude}\n. "$ASSAY_TOOLS/lines/cargo.sh"`;
    this.#choice = choice.replace(OVERRULED, "");
    this.#panics = new Panics(copy);
  }

  async build(): Promise<BuildError[]> {
    const targets = CHOOSES_TARGETS.test(this.#choice) ? "" : "--tests";
    const finished = await this.#copy.shell(`${this.#prelude}\nbuild_programs ${targets} ${this.#choice}`);
    const { programs, libraries, faults } = parseCargoBuild(finished.stdout, undefined, this.#copy.pathOf);
    if (finished.exitCode !== 0 && faults.length === 0)
      throw new Error(finished.trouble?.error ?? /^error.*/m.exec(finished.output)?.[0] ?? endOf(finished.output, 300));
    this.#roots = new Map([...programs].filter(([name]) => finished.stdout.includes(`\nstart-${name}\n`)));
    this.#libraries = libraries;
    this.#panics = new Panics(this.#copy);
    return faults.map((fault) => ({ ...fault, path: this.#copy.pathOf(fault.path) }));
  }

  async run(request: RunRequest): Promise<TestResult[] | null> {
    const deadline = Date.now() + request.milliseconds;
    const results: TestResult[] = [];
    for (const step of this.#stepsFor(request)) {
      const { stdout, trouble } = await this.#copy.shell(
        `${this.#prelude}\n${step}`,
        Math.max(1, deadline - Date.now()),
      );
      if (trouble) return null;
      const own = await Promise.all(this.#resultsIn(stdout).map((test) => this.#panics.explained(test)));
      results.push(...own);
      if (request.tests && own.some(({ message = "" }) => /^assertion|:\d+:$(?!\n)/m.test(message))) break;
    }
    return results;
  }

  testsMarked = (marker: string, tests: TestResult[]): TestResult[] => {
    const [program = "", printed, thread = ""] = marker.split(" ");
    if (program === "doctests") {
      const [, source, item] =
        /^test (.*?) - (.*?) ?\(line .* $/.exec(
          this.#printed.toString("utf8", 0, Number(printed)).split("\n").at(-1) ?? "",
        ) ?? [];
      const own = tests.filter(({ id }) => id.includes(` > ${source} > ${item || source} doctest`));
      return own.length > 0 ? own : tests.filter(isDoctest);
    }
    const root = this.#roots.get(program);
    if (!root) return tests;
    const inProgram = tests.filter(({ id }) => id.startsWith(`${root} > `));
    const own = inProgram.filter(({ id }) => id === [root, ...thread.split("::")].join(" > "));
    return own.length > 0 ? own : inProgram;
  };

  #stepsFor({ files, tests, isSlow }: RunRequest): string[] {
    const doctests = (filters: string[]): string =>
      `run_doctests ${this.#choice.match(PACKAGES)?.join(" ") ?? ""} --no-fail-fast -- ${filters.map(quote).join(" ")}`;
    if (isSlow) return this.#libraries.size > 0 ? [doctests([])] : [];
    if (!tests) {
      const programs = [...this.#roots].filter(([, root]) => !files || files.some((file) => mayHold(root, file)));
      return [programs.map(([program]) => `run_program ${quote(program)}`).join("\n")];
    }
    const batches = [...this.#roots].flatMap(([program, root]) => {
      const own = tests.filter(({ id }) => id.startsWith(`${root} > `));
      const names = own.map(({ id }) => id.slice(root.length + 3).replaceAll(" > ", "::"));
      // A program with a harness of its own takes no names.
      if (names.join() === "main") return [`run_program ${quote(program)}`];
      return [names.slice(0, FIRST_FEW), names.slice(FIRST_FEW)]
        .filter((batch) => batch.length > 0)
        .map((batch) => `run_program ${quote(program)} --exact ${batch.map(quote).join(" ")}`);
    });
    const items = tests.filter(isDoctest).map(({ title }) => title.replace(/ doctest$/, ""));
    return items.length > 0 ? [...batches, doctests([...new Set(items)])] : batches;
  }

  #resultsIn(stdout: string): TestResult[] {
    this.#printed = Buffer.from(stdout);
    const results = parseLibtest(stdout).flatMap((section) => {
      const { program, doctests, ending } = section;
      const root = (doctests ? this.#libraries : this.#roots).get(program) ?? program;
      const own = doctests ? doctestsOf(section, root) : testsOf(section, root, this.#copy.tree);
      // A program that was cut off never said why its tests failed.
      return ending === "cut-off" ? own.filter(({ status }) => status !== "failed") : own;
    });
    return withUniqueIds(results);
  }
}
