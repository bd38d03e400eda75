import { join } from "node:path";
import type { TestResult } from "../../gate/schema/evidence.ts";
import type { BreakableFile, Breakage } from "../../gate/schema/lines.ts";
import { readWithin, writeWithin } from "../isolation/confined.ts";
import type { Workspace } from "../isolation/workspace.ts";
import type { Tester } from "../runs/tester.ts";
import { copyIn, LINES_FOLDER } from "./copy.ts";
import { coldDriver, type Driver, type RunRequest, testsMarked } from "./driver.ts";
import { blamedFor, instrumented, lastStepsBefore, replaced } from "./instrument.ts";

/** A compiler may show its errors a few at a time. */
const MOST_BUILDS = 5;

export interface RigSetting {
  tester: Tester;
  tree: string;
  tests: TestResult[];
  files: BreakableFile[];
  breakages: Breakage[];
  /** Those that do not compile. A rig adds to it. */
  uncompilable: Set<Breakage>;
  timeLeft(): number;
}

export interface Observed {
  results: TestResult[];
  /** By breakage, the tests that may have run it. */
  hits: Map<number, Set<TestResult>>;
}

/** A copy of the head with every breakage built in and switched off. It shares nothing with the runs that are evidence. */
export class Rig {
  readonly driver: Driver;
  readonly #setting: RigSetting;
  readonly #workspace: Workspace;
  #replacedFile: BreakableFile | undefined;

  private constructor(setting: RigSetting, workspace: Workspace, driver: Driver) {
    this.#setting = setting;
    this.#workspace = workspace;
    this.driver = driver;
  }

  static async open(setting: RigSetting): Promise<Rig> {
    const { tester, tree, files, timeLeft } = setting;
    const [workspace, view] = await Promise.all([tester.workspaceWith(tree), tester.job.view(tree)]);
    const copy = copyIn({
      tester,
      workspace,
      tree: view,
      tests: setting.tests,
      paths: files.map(({ path }) => path),
      timeLeft,
    });
    const { runner } = tester.project;
    const rig = new Rig(setting, workspace, runner.driver?.(copy) ?? coldDriver(runner, copy));
    try {
      await rig.#buildWhatCompiles();
      return rig;
    } catch (error) {
      await rig[Symbol.asyncDispose]();
      throw error;
    }
  }

  /** Null if it ran out of time. */
  async run(breakage: Breakage | null, request: RunRequest): Promise<Observed | null> {
    await this.#switchTo(breakage?.id ?? 0);
    const results = await this.driver.run(request);
    if (!results) return null;
    const text = (await readWithin(this.#workspace.places.out, join(LINES_FOLDER, "hits"))) ?? "";
    const hits: Observed["hits"] = new Map();
    const rows = [...new Set(text.split("\n"))].filter(Boolean).map((row) => row.split("\t"));
    for (const [marker = "", ofMarker] of Map.groupBy(rows, ([, each]) => each)) {
      const tests = (this.driver.testsMarked ?? testsMarked)(marker, results);
      for (const [id] of ofMarker) {
        const known = hits.get(Number(id)) ?? new Set();
        for (const test of tests) known.add(test);
        hits.set(Number(id), known);
      }
    }
    return { results, hits };
  }

  /** Puts in a breakage that cannot be switched, in place of the one before. False if it does not compile. */
  async replace(breakage: Breakage): Promise<boolean> {
    const { tree } = this.#workspace.places;
    const before = this.#replacedFile;
    if (before) await writeWithin(tree, before.path, before.text);
    const file = this.#setting.files.find(({ path }) => path === breakage.path);
    if (file) await writeWithin(tree, file.path, replaced(file, breakage));
    this.#replacedFile = file;
    return ((await this.driver.build?.()) ?? []).length === 0;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.driver[Symbol.asyncDispose]?.();
    await this.#workspace[Symbol.asyncDispose]();
  }

  async #switchTo(id: number): Promise<void> {
    const { out } = this.#workspace.places;
    await writeWithin(out, join(LINES_FOLDER, "breakage"), String(id));
    await writeWithin(out, join(LINES_FOLDER, "hits"), "");
  }

  async #buildWhatCompiles(): Promise<void> {
    const { tester, files, breakages, uncompilable } = this.#setting;
    const { jail } = tester.job;
    const folders = { ASSAY_TOOLS: jail.tools, ASSAY_LINES: join(jail.placesOf(this.#workspace).out, LINES_FOLDER) };
    await this.#switchTo(0);
    for (let builds = 1; ; builds++) {
      const written = new Map(
        files.map((file) => {
          const own = breakages.filter((each) => each.path === file.path && each.wrap && !uncompilable.has(each));
          return [file.path, instrumented(own.length > 0 ? file : { ...file, insertions: [] }, own, folders)];
        }),
      );
      for (const [path, { text }] of written) await writeWithin(this.#workspace.places.tree, path, text);
      const errors = (await this.driver.build?.()) ?? [];
      if (errors.length === 0) return;
      const blamed = errors.flatMap(({ path, line, column }) => {
        const file = written.get(path);
        const own = file ? blamedFor(file, line, builds < MOST_BUILDS - 1 ? column : undefined) : [];
        return own.length > 0 || !file ? own : lastStepsBefore(file, line, builds ** 3);
      });
      if (blamed.length === 0 || builds === MOST_BUILDS)
        throw new Error("the code did not compile with the breakages in it");
      for (const breakage of blamed) uncompilable.add(breakage);
    }
  }
}
