import { dirname, join } from "node:path/posix";
import type { BuildError, Copy, Driver, RunRequest } from "../../lines/driver.ts";
import { declarationsIn, type GoDeclaration } from "../../reports/go-events.ts";
import { endOf } from "../../trouble.ts";
import type { Invocation } from "../ecosystem.ts";
import { quote } from "../shell.ts";
import { enter } from "./install.ts";
import type { Module } from "./modules.ts";
import { EXIT_LINE, packageLine, readTestLog, type TestLog } from "./test-log.ts";

const LINES = '"$ASSAY_OUT/lines"';
const COMPILE_ERROR = /^(\S.*?\.go):(\d+)(?::(\d+))?: /gm;
const BINARY_OPTION = /(?<=^| )--?(short(?:=\S+)?|(?:run|skip|parallel|cpu)[ =](?:"[^"]*"|'[^']*'|\S+))(?= |$)/g;
const BEFORE_GENERICS = /^(1\.(\d|1[0-7])(\.\d+)?)?$/;

export interface GoProject {
  modules: Module[];
  /** Defines the shell functions of functions.sh. */
  prelude: string;
  packages: string[];
  options: string[];
}

/** Builds each package's test binary once, when it is first needed, and starts it for each breakage. */
export class GoDriver implements Driver {
  readonly isCostlyToCopy = true;
  readonly #copy: Copy;
  readonly #project: GoProject;
  readonly #built = new Set<string>();
  #prepared: { declarations: GoDeclaration[]; folders: string[]; compilerOptions: string[] } | undefined;
  #log: TestLog | undefined;

  constructor(copy: Copy, project: GoProject) {
    this.#copy = copy;
    this.#project = project;
  }

  async build(): Promise<BuildError[]> {
    this.#prepared ??= await this.#prepare();
    this.#built.clear();
    const errors: BuildError[] = [];
    for (const folder of this.#prepared.folders) {
      const { exitCode, output } = await this.#compile(folder);
      if (exitCode === 0) continue;
      const found = [...output.matchAll(COMPILE_ERROR)];
      if (found.length === 0) throw new Error(`go test did not build. ${endOf(output, 500)}`);
      for (const [, path = "", line, column] of found) {
        const place = path.startsWith("/") ? this.#copy.pathOf(path) : join(folder, path);
        errors.push({ path: place, line: Number(line), column: Number(column) || undefined });
      }
    }
    return errors;
  }

  async run({ files, tests, milliseconds }: RunRequest) {
    const declarations = this.#prepared?.declarations ?? [];
    const chosen = tests && new Set(tests.map(({ file, title }) => `${file} ${title.split("/")[0]}`));
    const isWanted = ({ test, path }: GoDeclaration): boolean =>
      test !== "" &&
      !idle.has(path) &&
      (files === null || (chosen ? chosen.has(`${path} ${test}`) : files.includes(path)));
    const idle = await this.#idleFiles(files);
    const steps = [`: >${LINES}/log`];
    for (const [folder, own] of Map.groupBy(declarations.filter(isWanted), ({ path }) => dirname(path))) {
      if (!this.#built.has(folder) && (await this.#compile(folder)).trouble) return null;
      const only = files ? `-test.run=${quote(`^(${own.map(({ test }) => test).join("|")})$`)}` : "";
      const options = `-test.v=test2json -test.paniconexit0 ${only} ${tests ? "-test.failfast" : ""}`;
      steps.push(
        `echo ${quote(packageLine(own[0]?.importPath ?? ""))} >>${LINES}/log`,
        `${this.#enter(folder)} && ${this.#binary(folder)} ${options} ${this.#binaryOptions(files)} >>${LINES}/log 2>&1`,
        `echo ${quote(EXIT_LINE)} $? >>${LINES}/log`,
      );
    }
    const read: Invocation["read"] = async (run) => {
      const [text = ""] = await run.reports("out", "log");
      this.#log = readTestLog(text, declarations);
      return [...this.#log.results, ...this.#copy.tests.filter(({ file }) => idle.has(file ?? ""))];
    };
    const command = [...steps, `LC_ALL=C grep -ab '' ${LINES}/log >"$ASSAY_OUT/log"`].join("\n");
    return this.#copy.invoke({ command, files, read }, milliseconds);
  }

  testsMarked: NonNullable<Driver["testsMarked"]> = (marker, tests) => {
    const running = this.#log?.runningAt(Number(marker));
    return running?.size ? tests.filter(({ id }) => running.has(id)) : tests;
  };

  /** The test files that a run of the whole suite need not build. Their results at head stand. */
  async #idleFiles(files: string[] | null): Promise<Set<string>> {
    const { declarations = [] } = this.#prepared ?? {};
    if (files || declarations.every(({ test, path }) => !test || this.#built.has(dirname(path)))) return new Set();
    const { stdout } = await this.#copy.shell(
      [this.#project.prelude, ...this.#inEachModule("out_of_reach")].join("\n"),
    );
    const packages = new Set(stdout.split("\n"));
    return new Set(declarations.filter(({ importPath }) => packages.has(importPath)).map(({ path }) => path));
  }

  #inEachModule(command: string): string[] {
    const { modules, packages } = this.#project;
    return modules.map((module) => `${enter(module)} && ${command} ${packages.join(" ")}`);
  }

  /** Lists the tests, and gives the runtime to each package that has breakages. */
  async #prepare() {
    const { prelude } = this.#project;
    const listing = this.#inEachModule("declarations");
    const additions = [...new Set(this.#copy.paths.map(dirname))].map(
      (folder) => `${this.#enter(folder)} && add_runtime`,
    );
    const { stdout } = await this.#copy.shell([prelude, ...listing, "echo", ...additions].join("\n"));
    const [declared = "", added = ""] = stdout.split(/^\n/m);
    const given = (added.match(/.+/g) ?? []).map((row) => row.split("\t"));
    return {
      declarations: declarationsIn(declared, this.#copy.pathOf),
      folders: given.map(([folder = ""]) => this.#copy.pathOf(folder) || "."),
      // -e lifts the limit of ten errors.
      compilerOptions: given.map(([, importPath, version = ""]) =>
        quote(`-gcflags=${importPath}=-e${BEFORE_GENERICS.test(version) ? " -lang=go1.18" : ""}`),
      ),
    };
  }

  #compile(folder: string) {
    this.#built.add(folder);
    const binary = this.#binary(folder);
    const own = this.#project.options.join(" ").replace(/(^| )--?args\b.*/, "");
    const options = `-vet=off -ldflags=-w ${own} ${this.#prepared?.compilerOptions.join(" ")}`;
    return this.#copy.shell(
      `rm -f ${binary}; ${this.#enter(folder)} && GOPROXY=off go test -c -o ${binary} ${options}`,
    );
  }

  /** Those of the command's options that `go test` hands to the binary. */
  #binaryOptions(files: string[] | null): string {
    const [own = "", rest = ""] = this.#project.options.join(" ").split(/(?:^| )--?args\b/);
    const handed = [...own.matchAll(BINARY_OPTION)].map(([, option]) => `-test.${option}`);
    return [...handed.filter((option) => !files || !option.startsWith("-test.run")), rest].join(" ");
  }

  #binary = (folder: string): string => `${LINES}/bin/${quote(folder)}/package.test`;

  #enter(folder: string): string {
    const holds = (module: Module) => module.folder === "." || `${folder}/`.startsWith(`${module.folder}/`);
    return enter({ folder, inWorkspace: this.#project.modules.filter(holds).some((each) => each.inWorkspace) });
  }
}
