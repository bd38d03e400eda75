import { relative } from "node:path/posix";
import type { TestResult } from "../../../gate/schema/evidence.ts";
import type { BuildError, Copy, Driver, RunRequest } from "../../lines/driver.ts";
import { endOf } from "../../trouble.ts";
import { quote } from "../shell.ts";
import { runtimeBeside } from "./lines-class.ts";
import { WarmModule } from "./warm-module.ts";

const LINES = '"$ASSAY_OUT/lines"';
const COMPILE_ERROR = /^\[ERROR\] (\/.+\.java):\[(\d+)(?:,(\d+))?\]/gm;
/** Other files hold copies of such a constant. */
const SHARED_CONSTANT = String.raw`^[^(]*\b(boolean|byte|char|short|int|long|float|double|String) +[A-Z][A-Z0-9_]* *=`;
const SOURCE_ROOT = /^(.*\/)?src\/\w+\/(java|kotlin|groovy|scala)\//;
const TIMED_OUT = /timed out after |ThreadTimeoutException/;
const COMPILE_MS = 60_000;
/** Where fewer of the tests pass without Surefire, they need something that only it sets up. */
const LEAST_PASSING = 0.9;

/** Maven compiles once. After that, JUnit's tests run in a JVM that stays, and changed files are compiled there. */
export class JavaDriver implements Driver {
  readonly isCostlyToCopy = true;
  readonly #copy: Copy;
  readonly #compileCommand: string;
  readonly #cold: Driver;
  readonly #keys = new Map<string, string>();
  #modules: WarmModule[] = [];
  #needsSurefire = false;
  /** By path, the checksums of a file and of its constants when it was last compiled. */
  #compiled = new Map<string, string[]>();

  constructor(copy: Copy, compileCommand: string, cold: Driver) {
    this.#copy = copy;
    this.#compileCommand = compileCommand;
    this.#cold = cold;
  }

  async build(): Promise<BuildError[]> {
    const now = await this.#checksums();
    const changed = this.#copy.paths.filter((path) => now.get(path)?.[0] !== this.#compiled.get(path)?.[0]);
    const sharesChange = changed.some((path) => now.get(path)?.[1] !== this.#compiled.get(path)?.[1]);
    const errors = sharesChange ? await this.#runMaven() : await this.#recompile(changed);
    // A Maven build that failed may have deleted classes.
    if (errors.length === 0) this.#compiled = now;
    else if (sharesChange) this.#compiled.clear();
    return errors;
  }

  async run(request: RunRequest): Promise<TestResult[] | null> {
    const { files, tests } = request;
    const wanted =
      tests ??
      this.#copy.tests.filter(({ file, status }) => status === "passed" && (!files || files.includes(file ?? "")));
    const byModule = Map.groupBy(wanted, ({ file }) => this.#moduleOf(file ?? ""));
    if (this.#needsSurefire || [...byModule.keys()].some((module) => module && !module.framework))
      return this.#cold.run(request);
    const results = await this.#runWarm(byModule, request);
    if (tests || !results) return results;
    this.#needsSurefire = results.filter(({ status }) => status === "passed").length < LEAST_PASSING * wanted.length;
    return this.#needsSurefire ? this.#cold.run(request) : results;
  }

  testsMarked = (marker: string, tests: TestResult[]): TestResult[] => {
    const own = tests.filter((test) => `${this.#keyOf(test)}#`.startsWith(`${marker}#`));
    return own.length > 0 ? own : tests;
  };

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all(this.#modules.map((module) => module[Symbol.asyncDispose]()));
  }

  async #runWarm(byModule: Map<WarmModule | undefined, TestResult[]>, { tests, milliseconds }: RunRequest) {
    const results: TestResult[] = [];
    let left = milliseconds;
    for (const [module, own] of byModule) {
      if (!module) continue;
      const byKey = Map.groupBy(own, (test) => this.#keyOf(test));
      await module.ready();
      const started = Date.now();
      const words = await module.ask([tests ? "try" : "run", ...byKey.keys()], Math.max(1, left));
      if (!words) return null;
      left -= Date.now() - started;
      // A test that gave up waiting has left its thread running.
      if (words.some((word) => TIMED_OUT.test(word))) await module[Symbol.asyncDispose]();
      for (let at = 0; at < words.length; at += 3) {
        const [key = "", status, message = ""] = words.slice(at, at + 3);
        const outcome = status === "passed" ? { status: "passed" as const } : { status: "failed" as const, message };
        results.push(...(byKey.get(key) ?? []).map((test) => ({ ...test, ...outcome })));
      }
      if (tests && results.some(({ status }) => status === "failed")) break;
    }
    return results;
  }

  #keyOf(test: TestResult): string {
    const key = this.#keys.get(test.id) ?? keyOf(test, this.#moduleOf(test.file ?? "")?.testFolder ?? ".");
    this.#keys.set(test.id, key);
    return key;
  }

  #moduleOf(path: string): WarmModule | undefined {
    return this.#modules.find(({ folder }) => folder === "" || path.startsWith(`${folder}/`));
  }

  async #checksums(): Promise<Map<string, string[]>> {
    const script = this.#copy.paths.map((path) => {
      const file = `"$ASSAY_TREE"/${quote(path)}`;
      const constants = `grep -E -A3 ${quote(SHARED_CONSTANT)} ${file} | tr '\\n;' ' \\n' | grep -E ${quote(SHARED_CONSTANT)} | grep -v 'private '`;
      return `echo "$(cksum <${file})/$(${constants} | cksum)"`;
    });
    const rows = (await this.#copy.shell(script.join("\n"))).stdout.split("\n");
    return new Map(this.#copy.paths.map((path, index) => [path, rows[index]?.split("/") ?? []]));
  }

  async #runMaven(): Promise<BuildError[]> {
    const { tree, paths, shell, pathOf } = this.#copy;
    const texts = new Map(await Promise.all(paths.map(async (path) => [path, (await tree.read(path)) ?? ""] as const)));
    const runtimes = [...texts].map(([path, text]) => runtimeBeside(path, text));
    const { exitCode, stdout } = await shell([...runtimes, this.#compileCommand].join("\n"));
    const errors = [...stdout.matchAll(COMPILE_ERROR)].map(([, printed = "", line, column]) => {
      const path = pathOf(printed);
      // javac counts a tab as several columns.
      return { path, line: Number(line), column: texts.get(path)?.includes("\t") ? undefined : Number(column) };
    });
    if (exitCode !== 0 && errors.length === 0) throw new Error(`Maven did not compile it. ${endOf(stdout, 500)}`);
    if (exitCode === 0 && this.#modules.length === 0) {
      const rows = (await shell(`cat ${LINES}/modules`)).stdout.match(/.+/g) ?? [];
      if (rows.length === 0) throw new Error("Maven described no module.");
      const innermostFirst = rows.toSorted((one, other) => other.indexOf("\t") - one.indexOf("\t"));
      this.#modules = innermostFirst.map((row, index) => new WarmModule(this.#copy, row, index));
    }
    return errors;
  }

  async #recompile(paths: string[]): Promise<BuildError[]> {
    for (const [module, own] of Map.groupBy(paths, (path) => this.#moduleOf(path))) {
      if (!module) continue;
      const { folder, classes, classPath } = module.described;
      const sources = own.map((path) => `${folder}/${relative(module.folder || ".", path)}`);
      const said = await module.ask(["compile", classes, classPath.join(":"), ...sources], COMPILE_MS);
      if (said?.length !== 0) return own.map((path) => ({ path, line: 1 }));
    }
    return [];
  }
}

/** `package.Class$Inner#method`, read back from a result of the ordinary run. */
function keyOf({ id, file, title }: TestResult, testFolder: string): string {
  const classes = id.slice(file ? `${file} > `.length : 0, id.lastIndexOf(` > ${title}`)).replaceAll(" > ", "$");
  const belowRoot = file?.startsWith(`${testFolder}/`) ? relative(testFolder, file) : file?.replace(SOURCE_ROOT, "");
  const packageName = belowRoot?.replace(/[^/]*$/, "").replaceAll("/", ".") ?? "";
  return `${packageName}${classes}#${title.match(/^[\p{L}\p{N}_$]*/u)?.[0]}`;
}
