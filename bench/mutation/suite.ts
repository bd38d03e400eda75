// Runs vitest files in this process, because a worker for each mutant costs far more than the tests do.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { compileFunction } from "node:vm";
import { transformSync } from "esbuild";
import { expect } from "vitest";
import type { Mutant } from "./mutants.ts";

type Body = (...row: unknown[]) => unknown;
type Compiled = ReturnType<typeof compileFunction>;

/** Loaded afresh for each mutant: the mutated code, and all that leads from the tests to it. */
const RELOADED = /\/(gate\/(kernel\/.*|decide|permit|stages)|src\/supervisor\/transitions|test\/supervisor\/.*)\.ts$/;

const compile = (source: string): Compiled =>
  compileFunction(transformSync(source, { loader: "ts", format: "cjs" }).code, ["module", "require"]);

export class Suite {
  readonly #files: string[];
  readonly #originals = new Map<string, Compiled>();
  /** Indexes of tests, the latest killer first: neighbouring mutants mostly die by the same test. */
  #order: number[] = [];

  constructor(files: string[]) {
    this.#files = files;
  }

  /** Throws unless every test passes on the code as it is. Gives their number. */
  async passUnmutated(): Promise<number> {
    const tests = this.#collect(new Map());
    for (const test of tests) await test();
    this.#order = [...tests.keys()];
    return tests.length;
  }

  async kills({ path, source }: Mutant): Promise<boolean> {
    // Outside the `try`: a mutant that does not compile is a fault of this benchmark, and no kill.
    const replaced = new Map([[path, compile(source)]]);
    let current: number | undefined;
    try {
      const tests = this.#collect(replaced);
      for (current of new Set([...this.#order, ...tests.keys()])) await tests[current]?.();
      return false;
    } catch {
      if (current !== undefined) this.#order = [...new Set([current, ...this.#order])];
      return true;
    }
  }

  #collect(replaced: Map<string, Compiled>): Body[] {
    const tests: Body[] = [];
    const test = (_title: string, body: Body): number => tests.push(body);
    test.each = (rows: unknown[]) => (title: string, body: Body) => {
      for (const row of rows) test(title, () => (Array.isArray(row) ? body(...row) : body(row)));
    };
    const vitest = { expect, test, describe: (_title: string, body: Body) => body() };
    const loaded = new Map<string, { exports: unknown }>();
    const load = (path: string): unknown => {
      if (!loaded.has(path)) {
        const module = { exports: {} };
        loaded.set(path, module);
        (replaced.get(path) ?? this.#original(path))(module, (name: string) => {
          if (name === "vitest") return vitest;
          const target = resolve(path, "..", name);
          return RELOADED.test(target) ? load(target) : createRequire(path)(name);
        });
      }
      return loaded.get(path)?.exports;
    };
    for (const file of this.#files) load(file);
    return tests;
  }

  #original(path: string): Compiled {
    const compiled = this.#originals.get(path) ?? compile(readFileSync(path, "utf8"));
    this.#originals.set(path, compiled);
    return compiled;
  }
}
