// What the manifests declare, and where each package starts.
import { existsSync } from "node:fs";
import { basename, dirname, join, matchesGlob, relative } from "node:path";
import { files, foldersAbove, isSettings, isTest, memoised, sources, textOf } from "./tree.mjs";

const BUNDLERS =
  /^(esbuild|rollup|rolldown|tsup|tsdown|unbuild|obuild|webpack|parcel|@vercel\/ncc|microbundle|bunchee|pkgroll|browserify|@rspack\/core|@rslib\/core|next|nuxt|react-scripts|react-native)$/;

const keysOf = (value) => (typeof value === "object" ? Object.keys(value ?? {}) : []);
const stringsIn = (value) => (typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap(stringsIn));

const packageIn = memoised((folder) => {
  try {
    const manifest = { ...JSON.parse(textOf(join(folder, "package.json"))) };
    const { name, dependencies, peerDependencies, optionalDependencies, devDependencies, engines } = manifest;
    const needs = [name, ...[dependencies, peerDependencies, optionalDependencies, engines].flatMap(keysOf)];
    return { folder, manifest, needs, declares: [...needs, ...keysOf(devDependencies)] };
  } catch {
    return null;
  }
});

/** Nearest first. */
export const packagesAround = (path) => foldersAbove(path).flatMap((folder) => packageIn(folder) ?? []);
export const packageOf = (path) =>
  packagesAround(path).find(({ manifest }) => manifest.name) ?? packagesAround(path)[0];
export const isDeclared = (path, matches) => packagesAround(path).some(({ declares }) => declares.some(matches));

export const isProjectPackage = (name) =>
  [...files].some((path) => basename(path) === "package.json" && packageIn(dirname(path))?.manifest.name === name);

export const isInstalled = (path, name) =>
  foldersAbove(path).some((folder) => existsSync(join(folder, "node_modules", name)));

/** Undefined for what no registry would take as a name, such as `@/lib` or `~/lib`. */
export const packageNameIn = (specifier) => /^(@[a-z\d][\w.-]*\/)?[a-z\d][\w.-]*(?=\/|$)/i.exec(specifier)?.[0];

export const isPublished = ({ manifest }) => Boolean(manifest.name) && !manifest.private;

const runs = ({ manifest }, program) => stringsIn(manifest.scripts).some((script) => program.test(script));

export function usesBundler({ folder }) {
  const around = packagesAround(join(folder, "package.json"));
  return around.some((each) => each.declares.some((name) => BUNDLERS.test(name)) || runs(each, /\b(vite|bun build)\b/));
}

export const hasBuild = ({ folder }) =>
  packagesAround(join(folder, "package.json")).some(({ manifest }) =>
    keysOf(manifest.scripts).some((name) => /build|compile|bundle|^(prepare|prepack|prepublish)/.test(name)),
  );

/** The paths that the manifest offers to run, which may have a `*`. */
export function entriesOf({ folder, manifest: { main, bin, exports } }) {
  return stringsIn([main, bin, exports]).map((entry) => join(folder, entry));
}

/** The project's files that an entry names. */
export function filesAt(entry) {
  if (!entry.includes("*"))
    return ["", ".js", "/index.js"].map((end) => join(entry + end)).filter((it) => files.has(it));
  const pattern = new RegExp(`^${entry.split("*").map(RegExp.escape).join(".*")}$`);
  return sources.filter((path) => pattern.test(path) && !isTest(path) && !isSettings(path));
}

/** The files that users start from: as they are, and those that a compiler turns into entries one for one. */
export function startsOf(owner) {
  const { folder, manifest } = owner;
  const entries = [...entriesOf(owner), ...(manifest.main || manifest.exports ? [] : [join(folder, "index.js")])];
  const isCompiled = !usesBundler(owner) && runs(owner, /\b(tsc|tsgo|tshy|babel|swc)\b/);
  const compiled = isCompiled ? entries.filter((entry) => filesAt(entry).length === 0) : [];
  return { asIs: entries.flatMap(filesAt), compiled: compiled.flatMap((entry) => sourcesOf(folder, entry)) };
}

/** `dist/esm/a/b.js` comes from `src/a/b.ts`, or the like. */
function sourcesOf(folder, built) {
  const steps = relative(folder, built)
    .replace(/\.[cm]?js$/, "")
    .split("/");
  const stems = [1, 2].flatMap((depth) =>
    steps.length > depth ? ["src", "source", "."].map((from) => join(folder, from, ...steps.slice(depth))) : [],
  );
  const found = stems.map((stem) => [".ts", ".tsx", ".mts", ".cts", ".js"].flatMap((ending) => filesAt(stem + ending)));
  return found.find((paths) => paths.length > 0) ?? [];
}

/** Whether `npm pack` would take a file, by the manifest's `files`. */
export function isPacked({ folder, manifest }, path) {
  if (!Array.isArray(manifest.files) || basename(path) === "package.json") return true;
  const always = stringsIn([manifest.main, manifest.bin]).flatMap((entry) => filesAt(join(folder, entry)));
  const globs = stringsIn(manifest.files).map((glob) => join("**", glob, ".").replace(/\/$/, ""));
  const own = relative(folder, path);
  return always.includes(path) || globs.some((glob) => matchesGlob(own, glob) || matchesGlob(own, `${glob}/**`));
}
