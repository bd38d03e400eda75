import { basename, relative } from "node:path/posix";
import * as z from "zod";
import type { TestResult } from "../../../../gate/schema/evidence.ts";
import type { Copy, Dialogue, RunRequest } from "../../../lines/driver.ts";
import { entering } from "../invocation.ts";
import type { PackageRun } from "../package-tests.ts";
import { isTestStep, type TestStep } from "../steps.ts";
import { anyNameIn, endingInTitles } from "./choice.ts";

const REPORT = '"$ASSAY_OUT/warm-report-$$"';
const START_MS = 20_000;
/** Runners leak memory, and the sandbox caps what one process prints. */
const RUNS_A_PROCESS = 100;
const ONLY_STARTS = /^(npx|env|cross-env|--no-install)$/;

/** The script that starts a package's runner to stay. Null for a runner or a launcher that cannot be kept. */
export function warmScript(run: PackageRun): string | null {
  const steps = run.steps.slice(0, run.steps.findLastIndex(isTestStep) + 1);
  const [step, ...others] = steps.filter(isTestStep);
  if (!step?.framework.warm || others.length > 0) return null;
  const { framework, launcher, targets } = step;
  const { server, without } = step.framework.warm;
  const words = launcher.slice(0, -1).filter((word) => !ONLY_STARTS.test(word));
  const variables = words.filter((word) => /^\w+=/.test(word));
  const [program = "node", ...flags] = words.filter((word) => !variables.includes(word));
  if (basename(program) !== "node" || launcher.at(-1)?.includes("ts-mocha")) return null;
  const isInTheWay = (word: string, before = ""): boolean =>
    !!without?.test(word) || (!word.startsWith("-") && !!without?.test(before));
  const options = step.options.filter((word, index) => !isInTheWay(word, step.options[index - 1]));
  const args = framework.arguments({ options, targets: [], files: null, report: REPORT, major: Infinity });
  const command = [program, ...flags, `"$ASSAY_TOOLS/lines/${server}"`, ...targets, "--", ...args];
  return [
    "outer_path=$PATH",
    entering(run),
    ...steps.filter((each) => !isTestStep(each)),
    [`ASSAY_REPORT=${REPORT}`, ...variables, ...command].join(" "),
  ].join("\n");
}

/** One package's runner, started ahead of its first run and again after it has ended. */
export class WarmRunner {
  readonly #copy: Copy;
  readonly #run: PackageRun;
  readonly #script: string;
  #dialogue: Dialogue | undefined;
  #ready: Promise<Dialogue> | undefined;
  #runs = 0;

  constructor(copy: Copy, run: PackageRun, script: string) {
    this.#copy = copy;
    this.#run = run;
    this.#script = script;
  }

  async run({ files, tests, milliseconds }: RunRequest): Promise<TestResult[] | null> {
    const { folder, steps } = this.#run;
    const { framework } = steps.find(isTestStep) as TestStep;
    const request = {
      files: files?.map((file) => relative(folder, file)),
      pattern: tests && endingInTitles(tests),
      names: tests && anyNameIn(tests),
      bail: !!tests,
    };
    let answer: unknown = null;
    try {
      answer = await (await this.start()).ask(request, milliseconds);
    } finally {
      if (answer === null || ++this.#runs % RUNS_A_PROCESS === 0) await this.stop();
    }
    if (answer === null) return null;
    const reading = { pathOf: this.#copy.pathOf, output: "", file: "" };
    const reports = z.array(z.string()).parse(answer);
    return (await Promise.all(reports.map((report) => framework.parse(report, reading)))).flat();
  }

  /** Has it read the broken files again, or else ends it. */
  async refresh(): Promise<void> {
    const hasForgotten = await this.#ready
      ?.then((dialogue) => dialogue.ask({ changed: this.#copy.paths }, START_MS))
      .catch(() => false);
    if (hasForgotten !== true) await this.stop();
  }

  async stop(): Promise<void> {
    await this.#dialogue?.[Symbol.asyncDispose]();
    this.#dialogue = undefined;
    this.#ready = undefined;
  }

  /** The time that it takes to start must not look like a hang. */
  start(): Promise<Dialogue> {
    this.#ready ??= this.#launch();
    return this.#ready;
  }

  async #launch(): Promise<Dialogue> {
    const dialogue = this.#copy.start(this.#script);
    this.#dialogue = dialogue;
    if ((await dialogue.ask({ changed: [] }, START_MS)) === null) throw new Error("The runner did not start.");
    return dialogue;
  }
}
