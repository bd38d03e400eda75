/** Bundles the CLI into dist/, because loading hundreds of small modules would cost more than most commands do. */
import { mkdirSync, readdirSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import manifest from "../package.json" with { type: "json" };

const ROOT = join(import.meta.dirname, "..");
const DIST = join(ROOT, "dist");
/** What nearly every command loads. Other packages are loaded from node_modules, when they are needed. */
const INLINED = ["canonicalize", "commander", "execa", "ignore", "p-limit", "picomatch", "quick-lru", "zod"];
/** A process that is still running may yet load a chunk of the build that it started with. */
const KEEP_OLD_CHUNKS_MS = 24 * 60 * 60_000;

const started = new Date();
const { outputFiles } = await build({
  absWorkingDir: ROOT,
  entryPoints: { assay: "src/cli/start.ts" },
  outdir: DIST,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node24",
  external: Object.keys(manifest.dependencies).filter((name) => !INLINED.includes(name)),
  // Inlined CommonJS needs a `require` for Node's own modules.
  banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  write: false,
  logLevel: "error",
});

mkdirSync(DIST, { recursive: true });
// Each file appears whole, and the entry last, so builds can race each other and running commands.
const isEntry = (path: string) => Number(basename(path) === "assay.js");
for (const { path, contents } of outputFiles.toSorted((one, other) => isEntry(one.path) - isEntry(other.path))) {
  const draft = `${path}.${process.pid}`;
  writeFileSync(draft, contents, { mode: isEntry(path) ? 0o755 : 0o644 });
  utimesSync(draft, started, started);
  renameSync(draft, path);
}
for (const path of readdirSync(DIST).map((name) => join(DIST, name))) {
  const age = started.getTime() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Number.NaN);
  if (age > KEEP_OLD_CHUNKS_MS) rmSync(path, { recursive: true, force: true });
}
