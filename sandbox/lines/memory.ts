import { hash } from "node:crypto";
import * as z from "zod";
import { TestResult } from "../../gate/schema/evidence.ts";
import type { Breakage, LinesPlan } from "../../gate/schema/lines.ts";
import type { Tester } from "../runs/tester.ts";
import type { TreeView } from "../tree-view.ts";
import type { Answer, Ledger } from "./ledger.ts";

/** By key, what the tests made of a breakage. */
export const Remembered = z.record(
  z.string(),
  z.array(z.object({ outcome: z.enum(["noticed", "unnoticed", "unreached"]), tests: z.array(TestResult) })),
);
export type Remembered = z.infer<typeof Remembered>;

/** Answers from earlier pushes on the same base. One holds while nothing that its tests run has changed. */
export class Memory {
  readonly #known: Remembered;
  readonly #found = new Map<string, Answer[]>();
  readonly #keyOf: (ledger: Ledger, breakage: Breakage) => string;
  readonly #store: (remembered: Remembered) => Promise<void>;

  private constructor(
    known: Remembered,
    keyOf: (ledger: Ledger, breakage: Breakage) => string,
    store: (remembered: Remembered) => Promise<void>,
  ) {
    this.#known = known;
    this.#keyOf = keyOf;
    this.#store = store;
  }

  static async open(tester: Tester, head: TreeView, plan: LinesPlan, changedTests: string[]): Promise<Memory> {
    const { linesCache } = tester.job;
    const name = await tester.baseKey();
    const keyOf = (ledger: Ledger, breakage: Breakage): string => {
      const tests = ledger.reachers(breakage);
      const ids = new Set(tests.map(({ id }) => id));
      const alsoRun = tests.flatMap((test) => ledger.filesRunBy(test));
      const testFiles = tests.flatMap(({ file }) => file ?? changedTests);
      const paths = new Set([...plan.inputs, ...testFiles, ...alsoRun, breakage.path]);
      const blobs = [...paths].sort().map((path) => [path, head.files.get(path)]);
      const { path, lines, start, end, detail } = breakage;
      return hash("sha256", JSON.stringify([path, lines, start, end, detail, [...ids].sort(), blobs]));
    };
    return new Memory((await linesCache.get(name)) ?? {}, keyOf, (remembered) => linesCache.put(name, remembered));
  }

  recallInto(ledger: Ledger): void {
    if (Object.keys(this.#known).length === 0) return;
    for (const breakage of ledger.breakages) {
      const unasked = new Set(ledger.reachers(breakage).map(({ id }) => id));
      for (const { id } of ledger.answersOn(breakage).flatMap(({ tests }) => tests)) unasked.delete(id);
      for (const answer of this.#known[this.#keyOf(ledger, breakage)] ?? [])
        if (answer.tests.some(({ id }) => unasked.has(id))) ledger.record(breakage, answer);
    }
  }

  /** Keys change as more tests are seen, so this is called at each stage. */
  note(ledger: Ledger): void {
    for (const breakage of ledger.breakages) {
      const answers = ledger.answersOn(breakage);
      if (answers.length > 0) this.#found.set(this.#keyOf(ledger, breakage), answers);
    }
  }

  /** A result that shows nothing may be the machine's fault, and is not kept. */
  save(): Promise<void> {
    const entries = [...this.#found].flatMap(([key, answers]) => {
      const telling = Remembered.valueType.safeParse(answers).data;
      return telling ? [[key, telling] as const] : [];
    });
    return this.#store(Object.fromEntries(entries));
  }
}
