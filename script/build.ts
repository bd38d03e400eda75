/** Bundles the CLI into dist/, because loading hundreds of small modules would cost more than most commands do. */
import { hash } from "node:crypto";
import { mkdirSync, readdirSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, build } from "esbuild";
import manifest from "../package.json" with { type: "json" };

const ROOT = join(import.meta.dirname, "..");
const DIST = join(ROOT, "dist");
/** What most commands load. Other packages are loaded from node_modules, when they are needed. */
const INLINED = [
  "canonicalize",
  "commander",
  "diff",
  "execa",
  "ignore",
  "markdown-it",
  "p-limit",
  "picomatch",
  "quick-lru",
  "smol-toml",
  "zod",
];
/** A process that has only just started may yet load the bundle of the build before. */
const KEEP_OLD_BUNDLES_MS = 60_000;

const started = new Date();

async function bundle(entry: string, options: BuildOptions): Promise<string> {
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: [entry],
    bundle: true,
    format: "cjs",
    platform: "node",
    external: Object.keys(manifest.dependencies).filter((name) => !INLINED.includes(name)),
    logLevel: "error",
    ...options,
    write: false,
  });
  return outputFiles[0]?.text ?? "";
}

/** Each file appears whole, so builds can race each other and running commands. */
function publish(name: string, text: string, mode = 0o644): void {
  const draft = join(DIST, `${name}.${process.pid}`);
  writeFileSync(draft, text, { mode });
  utimesSync(draft, started, started);
  renameSync(draft, join(DIST, name));
}

/** One function, which src/cli/run-bundle.ts calls. A command's modules are still evaluated only when it runs. */
const cli = await bundle("src/cli/main.ts", {
  target: "node24",
  supported: { "dynamic-import": false },
  minifyWhitespace: true,
  lineLimit: 200,
  define: { "import.meta.url": "bundleFile", "import.meta.dirname": "bundleFolder" },
  banner: {
    js: '(function (require, bundleFile) { "use strict"; const bundleFolder = require("node:path").dirname(bundleFile);',
  },
  footer: { js: "})" },
});
const cliName = `cli-${hash("sha256", cli).slice(0, 12)}.js`;
const start = await bundle("src/cli/start.ts", {
  target: "node18",
  define: { BUNDLE: JSON.stringify(cliName), "import.meta.dirname": "__dirname" },
});

mkdirSync(DIST, { recursive: true });
publish("package.json", '{ "type": "commonjs" }\n');
publish(cliName, cli);
publish("assay.js", start, 0o755);
for (const old of readdirSync(DIST).filter((each) => !each.startsWith(cliName))) {
  const age = started.getTime() - (statSync(join(DIST, old), { throwIfNoEntry: false })?.mtimeMs ?? Number.NaN);
  if (age > KEEP_OLD_BUNDLES_MS) rmSync(join(DIST, old), { recursive: true, force: true });
}
