/** Bundles the CLI into dist/, because loading hundreds of small modules would cost more than most commands do. */
import { hash } from "node:crypto";
import { mkdirSync, readdirSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
import manifest from "../package.json" with { type: "json" };

const ROOT = join(import.meta.dirname, "..");
const DIST = join(ROOT, "dist");
/** What the quick commands load. Other packages are loaded from node_modules, when they are needed. */
const INLINED = [
  "canonicalize",
  "commander",
  "diff",
  "execa",
  "ignore",
  "p-limit",
  "picomatch",
  "quick-lru",
  "smol-toml",
  "zod",
];
/** These are over so soon that reading the other commands' code would show. */
const QUICK_COMMANDS = ["scan", "backtest", "backtester"];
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
async function cliBundle(plugins: Plugin[]): Promise<{ name: string; text: string }> {
  const text = await bundle("src/cli/main.ts", {
    target: "node24",
    supported: { "dynamic-import": false },
    minifyWhitespace: true,
    lineLimit: 200,
    define: { "import.meta.url": "bundleFile", "import.meta.dirname": "bundleFolder" },
    banner: {
      js: '(function (require, bundleFile) { "use strict"; const bundleFolder = require("node:path").dirname(bundleFile);',
    },
    footer: { js: "})" },
    plugins,
  });
  return { name: `cli-${hash("sha256", text).slice(0, 12)}.js`, text };
}

const onlyQuickCommands: Plugin = {
  name: "only-quick-commands",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/commands\// }, ({ path }) =>
      QUICK_COMMANDS.includes(basename(path, ".ts")) ? null : { path, external: true },
    ),
};

/** Node takes milliseconds to load these, and most scans call none of their functions. */
const builtinsOnFirstCall: Plugin = {
  name: "builtins-on-first-call",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:(crypto|fs\/promises|stream\/consumers)$/ }, ({ path }) => ({
      path,
      namespace: "later",
    }));
    onLoad({ filter: /./, namespace: "later" }, async ({ path }) => {
      const functions = Object.entries(await import(path)).filter(([, value]) => typeof value === "function");
      const forwarder = (name: string) =>
        `export const ${name} = (...args) => process.getBuiltinModule("${path}").${name}(...args);`;
      return { contents: functions.map(([name]) => forwarder(name)).join("\n") };
    });
  },
};

const [whole, quick] = await Promise.all([cliBundle([]), cliBundle([onlyQuickCommands, builtinsOnFirstCall])]);
const bundles = { whole: whole.name, quick: quick.name, quickCommands: QUICK_COMMANDS };
const start = await bundle("src/cli/start.ts", {
  target: "node18",
  define: { BUNDLES: JSON.stringify(bundles), "import.meta.dirname": "__dirname" },
});

mkdirSync(DIST, { recursive: true });
publish("package.json", '{ "type": "commonjs" }\n');
for (const { name, text } of [whole, quick]) publish(name, text);
publish("assay.js", start, 0o755);
for (const old of readdirSync(DIST).filter((each) => !each.startsWith(whole.name) && !each.startsWith(quick.name))) {
  const age = started.getTime() - (statSync(join(DIST, old), { throwIfNoEntry: false })?.mtimeMs ?? Number.NaN);
  if (age > KEEP_OLD_BUNDLES_MS) rmSync(join(DIST, old), { recursive: true, force: true });
}
