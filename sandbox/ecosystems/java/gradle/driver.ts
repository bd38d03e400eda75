import type { Copy, Driver } from "../../../lines/driver.ts";
import { endOf } from "../../../trouble.ts";
import { runtimeBeside } from "../lines-class.ts";

const COMPILE_ERROR = /^(\/.+\.java):(\d+): error: /gm;
const COMPILE = '. "$ASSAY_TOOLS/gradle/common.sh"; build --offline testClasses';

/** Compiles once, and then starts Gradle afresh for each breakage. */
export const gradleDriver = ({ tree, paths, shell, pathOf }: Copy, cold: Driver): Driver => ({
  ...cold,
  isCostlyToCopy: true,
  async build() {
    const runtimes = await Promise.all(paths.map(async (path) => runtimeBeside(path, (await tree.read(path)) ?? "")));
    const { exitCode, stdout } = await shell([...runtimes, COMPILE].join("\n"));
    const errors = [...stdout.matchAll(COMPILE_ERROR)];
    if (exitCode !== 0 && errors.length === 0) throw new Error(`Gradle did not compile it. ${endOf(stdout, 500)}`);
    return errors.map(([, path = "", line]) => ({ path: pathOf(path), line: Number(line) }));
  },
});
