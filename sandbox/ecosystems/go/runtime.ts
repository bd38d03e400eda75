import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { inHome, prefixOf } from "../../runtimes/installations.ts";
import type { Ask, Order, Runtime } from "../../runtimes/runtime.ts";
import { condaForge, runInstaller } from "../../runtimes/sources.ts";
import { askOf, filesAbove, type Written } from "../../runtimes/version-files.ts";
import { formatVersion, MINOR } from "../../runtimes/versions.ts";
import { operatorSettings, ownGo } from "./toolchain.ts";

export const goRuntime: Runtime = {
  name: "go",
  label: "Go",
  program: "bin/go",
  series: MINOR,
  oldest: "1.21",
  usual: "1.26",
  floating: /^(stable|oldstable|tip|1(\.x)?)$/,
  plain: (text) => text.replace(/^go/, ""),
  tools: ["go", "golang"],
  versionFiles: [".go-version"],
  async asksIn(tree, root) {
    const files = await filesAbove(tree, root, ["go.work", "go.mod"]);
    return files.filter(({ path }) => path.endsWith(".work") || path === join(root, "go.mod")).flatMap(asksInModule);
  },
  // Go keeps old programs working, so a matrix gives only the oldest that will do. So does a copy of go.mod's line.
  fromCi: (ask, asks) => ({
    ...ask,
    isMinimum: ask.text.includes("||") || asks.some(({ text, isMinimum }) => isMinimum && text === ask.text),
  }),
  own: ownGo,
  installed: (env) => [
    inHome(env, "sdk/go1*/bin/go"),
    inHome(env, ".asdf/installs/golang/*/go/bin/go"),
    join(env.GOMODCACHE || inHome(env, "go/pkg/mod"), "golang.org/toolchain@*/bin/go"),
    "/usr/lib/go-1*/bin/go",
    ...(env.RUNNER_TOOL_CACHE ? [join(env.RUNNER_TOOL_CACHE, "go/*", process.arch, "bin/go")] : []),
  ],
  describe: (program) => readFile(join(prefixOf(program), "VERSION"), "utf8"),
  sources: [{ name: "the Go module proxy", fetch: downloadGo }, condaForge("go")],
};

const asksInModule = ({ path, text }: Written): Ask[] => [
  ...askOf(path, /^\s*go[ \t]+(\d[\w.]*)/m.exec(text)?.[1], "required", true),
  ...askOf(`${path} (toolchain)`, /^\s*toolchain[ \t]+go(\d[\w.]*)/m.exec(text)?.[1], "preferred", true),
];

/** The operator's Go downloads the golang.org/toolchain module, and checks it against the checksum database. */
async function downloadGo(order: Order): Promise<string> {
  const { GOTOOLCHAIN = "" } = await operatorSettings(order.env);
  if (/(^local|path)$/.test(GOTOOLCHAIN))
    throw new Error(`The operator's GOTOOLCHAIN=${GOTOOLCHAIN} forbids downloads.`);
  const settings = {
    GOTOOLCHAIN: `go${formatVersion(order.span.from)}`,
    GOMODCACHE: join(order.folder, "modules"),
    GOFLAGS: "-modcacherw",
    GOROOT: "",
  };
  return join(await runInstaller("go", ["env", "GOROOT"], order, settings), "bin", "go");
}
