import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import * as z from "zod";
import { Diagnostic } from "../../../../gate/schema/checks.ts";
import type { Checker, CheckSite } from "../../../checks/checker.ts";
import { isInside } from "../../../tree-view.ts";
import type { RunOutput, Toolchain } from "../../ecosystem.ts";
import { identityOf } from "../../programs.ts";
import { quote, stepsOf } from "../../shell.ts";
import { manifestAt, wantedBy } from "../manifest.ts";
import { projectsOf, tsc } from "./tsc.ts";

const require = createRequire(import.meta.url);

/** A script may have no ending. */
const MAY_BE_READ = /\.([cm]?[jt]s|[jt]sx|json)$|(^|\/)[^./]+$/;

/** TypeScript, and the Node that Assay itself runs on, because the project's may be too old for it. */
function ownCompiler(): Toolchain {
  const manifest = require.resolve("typescript/package.json");
  const native = dirname(
    createRequire(manifest).resolve(`@typescript/typescript-${process.platform}-${process.arch}/package.json`),
  );
  const [program, globals] = [join(native, "lib/tsc"), require.resolve("globals/globals.json")];
  const node = [process.execPath, join(dirname(dirname(process.execPath)), "lib")].filter(
    (path) => !path.startsWith("/usr/"),
  );
  return {
    identity: [program, globals, process.execPath].map(identityOf).join(" "),
    mounts: [dirname(manifest), native, globals, ...node],
    path: () => [],
    env: () => ({
      ASSAY_NODE: process.execPath,
      ASSAY_TYPESCRIPT: dirname(manifest),
      ASSAY_TSC: program,
      ASSAY_GLOBALS: globals,
    }),
  };
}

async function read({ reports }: RunOutput): Promise<Diagnostic[]> {
  const [text] = await reports("out", "floor.json");
  if (!text) throw new Error("The compiler that Assay brings wrote no report.");
  return z.array(Diagnostic).parse(JSON.parse(text));
}

/** Runs sandbox/inside/javascript/floor.mjs, which leaves to the project's own compiler the files that it checks. */
export async function floor({ base, root, changed: all }: CheckSite, found: Checker[]): Promise<Checker[]> {
  const changed = all.filter((path) => isInside(root, path) && MAY_BE_READ.test(path));
  if (changed.length === 0) return [];
  const compilers = found
    .filter(({ name }) => name === tsc.name)
    .map(({ command, folder }) => projectsOf(stepsOf(command).flat(), folder ?? root));
  const manifests = changed.filter((path) => basename(path) === "package.json");
  const before = await Promise.all(manifests.map((path) => manifestAt(base, dirname(path)).catch(() => null)));
  const request = {
    changed,
    compilers,
    added: changed.filter((path) => path.endsWith(".json") && !base.files.has(path)),
    declared: before.flatMap((manifest) => (manifest ? Object.keys(wantedBy(manifest)) : [])),
  };
  const command = `printf %s ${quote(JSON.stringify(request))} | "$ASSAY_NODE" "$ASSAY_TOOLS/javascript/floor.mjs"`;
  return [
    {
      name: "typescript",
      kind: "types",
      origin: "assay",
      command: `tsc --noEmit --checkJs # on the changed files${compilers.length > 0 ? " that the project's call leaves out" : ""}`,
      invocation: async () => ({ command, read }),
      toolchains: async () => [ownCompiler()],
    },
  ];
}
