import * as z from "zod";
import type { Copy, Dialogue } from "../../lines/driver.ts";
import { endOf } from "../../trouble.ts";
import { quote } from "../shell.ts";

const START_MS = 30_000;
const QUICK_JVM = "-ea -XX:TieredStopAtLevel=1";
const Words = z.array(z.string().transform(decodeURIComponent));

/** What the Maven extension says of a module, with absolute paths. `settings` are `-D` options and variables. */
const Description = z
  .tuple([z.string(), z.string(), z.string(), z.string(), z.string()], z.string())
  .transform(([folder, classes, testSources, classPath, argLine, ...settings]) => {
    return { folder, classes, testSources, classPath: classPath.split(":"), argLine, settings };
  });

/** One Maven module's JVM, which is started again whenever a breakage has ended it. */
export class WarmModule {
  readonly described: z.infer<typeof Description>;
  /** From the repository's root. */
  readonly folder: string;
  readonly testFolder: string;
  /** The class that runs its tests. Undefined for a framework that has none. */
  readonly framework: string | undefined;
  readonly #copy: Copy;
  readonly #home: string;
  #dialogue: Dialogue | undefined;

  constructor(copy: Copy, row: string, index: number) {
    this.described = Description.parse(row.split("\t"));
    this.folder = copy.pathOf(this.described.folder);
    this.testFolder = copy.pathOf(this.described.testSources);
    this.#copy = copy;
    this.#home = `"$ASSAY_OUT/lines/warm/${index}"`;
    const uses = (jar: RegExp): boolean => this.described.classPath.some((path) => jar.test(path));
    if (uses(/\/junit-platform-commons-/)) this.framework = "JUnit5";
    else if (uses(/\/testng-\d/)) this.framework = "TestNG";
    else if (uses(/\/junit-4\./)) this.framework = "JUnit4";
  }

  async ready(): Promise<Dialogue> {
    this.#dialogue ??= await this.#start();
    return this.#dialogue;
  }

  /** Null if the time ran out. Starting the JVM does not count against it. */
  async ask(words: string[], milliseconds: number): Promise<string[] | null> {
    const dialogue = await this.ready();
    this.#dialogue = undefined;
    const answer = await dialogue.ask(words.map(encodeURIComponent), milliseconds);
    if (answer === null) return null;
    this.#dialogue = dialogue;
    return Words.parse(answer);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#dialogue?.[Symbol.asyncDispose]();
    this.#dialogue = undefined;
  }

  async #start(): Promise<Dialogue> {
    const { folder, classPath, argLine, settings } = this.described;
    const jars = classPath.filter((path) => path.endsWith(".jar"));
    const own = classPath.filter((path) => !path.endsWith(".jar")).map(quote);
    const preparation = `sh "$ASSAY_TOOLS/lines/java/prepare.sh" ${this.#home} ${quote(jars.join(":"))} ${this.framework ?? ""}`;
    const { exitCode, output } = await this.#copy.shell(preparation);
    if (exitCode !== 0) throw new Error(`The test runner did not compile. ${endOf(output, 500)}`);

    const [options, variables] = [true, false].map((isOption) =>
      settings
        .filter((each) => each.startsWith("-D") === isOption)
        .map(quote)
        .join(" "),
    );
    const java = `java ${QUICK_JVM} -Duser.home="$HOME" -Djava.io.tmpdir="$TMPDIR" ${argLine} ${options}`;
    const main = `-cp "$(cat ${this.#home}/classpath)" assay.Warm ${quote(this.framework ?? "")} ${own.join(" ")}`;
    const dialogue = this.#copy.start(`cd ${quote(folder)} && exec env ${variables} ${java} ${main} 0<&3`);
    if ((await dialogue.ask(["run"], START_MS)) === null) throw new Error("The tests' JVM did not start.");
    return dialogue;
  }
}
