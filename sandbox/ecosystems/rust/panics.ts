import type { TestResult } from "../../../gate/schema/evidence.ts";
import type { Copy } from "../../lines/driver.ts";
import { quote } from "../shell.ts";
import { TESTS_ATTRIBUTE } from "./sources.ts";

const PLACE = /^thread .* panicked at (.+):(\d+):(\d+):$/m;

/** Reads the place of a panic in one build's sources, since its words do not tell a test's verdict from a crash. */
export class Panics {
  readonly #copy: Copy;
  readonly #sources = new Map<string, Promise<string[]>>();

  constructor(copy: Copy) {
    this.#copy = copy;
  }

  /** An `unwrap` in a test is an assertion, so only its place is kept. An `expect` in the product is a crash. */
  async explained(test: TestResult): Promise<TestResult> {
    const [place, path, line, column] = PLACE.exec(test.message ?? "") ?? [];
    if (!path || /^assertion/m.test(test.message ?? "")) return test;
    const isTestFile = /(^|\/)tests\//.test(path);
    const above = isTestFile ? [] : (await this.#linesOf(path)).slice(0, Number(line));
    if (isTestFile || above.some((each) => TESTS_ATTRIBUTE.test(each))) return { ...test, message: place };
    return above.at(-1)?.startsWith("expect(", Number(column) - 1) ? { ...test, status: "broken" } : test;
  }

  #linesOf(path: string): Promise<string[]> {
    const lines =
      this.#sources.get(path) ?? this.#copy.shell(`cat -- ${quote(path)}`).then(({ stdout }) => stdout.split("\n"));
    this.#sources.set(path, lines);
    return lines;
  }
}
