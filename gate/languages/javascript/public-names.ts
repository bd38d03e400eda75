import { posix } from "node:path";
import { readDocument, stringsOf, type Table, tableOf } from "../../syntax/documents.ts";
import { nearest } from "../outlines.ts";
import type { Entry, Project, PublicNames } from "../parts/public-names.ts";
import { grammar } from "./grammar.ts";
import { stringsBelow } from "./imports.ts";
import { outlineOf } from "./outline.ts";

const MANIFEST = "package.json";
const ENDING = /(\.d)?\.[cm]?[jt]sx?$/;
const ENDINGS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".d.ts"];
const BUILT = /^(dist|build|out|lib|esm?|cjs|types)(\/(esm?|cjs|mjs|commonjs|types|src|lib))*\//;
const FORMAT = /[.-](esm?|cjs|umd|min|module)$/;

/** The file that an import of this path loads. TypeScript names its sources by what they compile to. */
function fileAt(path: string, { paths }: Project): string | undefined {
  const stem = path.replace(ENDING, "");
  const candidates = [
    path,
    ...[stem, posix.join(stem, "index")].flatMap((each) => ENDINGS.map((ending) => each + ending)),
  ];
  return candidates.find((each) => paths.has(each) && grammar.parserFor(each));
}

/** Where the source of a manifest's target may lie, the likeliest first. */
function sourcesOf(target: string, home: string): string[] {
  const path = posix.normalize(target);
  const inner = path.replace(BUILT, "").replace(ENDING, "").replace(FORMAT, "");
  const sources = ["src", "source", "lib", "."].map((folder) => posix.join(folder, inner));
  return (/^(dist|build|out)\//.test(path) ? [...sources, path] : [path, ...sources]).map((each) =>
    posix.join(home, each),
  );
}

function targetsIn({ exports, main, module, types, typings }: Table): [subpath: string, targets: string[]][] {
  const subpaths = Object.entries(tableOf(exports)).filter(([key]) => key.startsWith("."));
  if (subpaths.length > 0) return subpaths.map(([subpath, value]) => [subpath, stringsBelow(value)]);
  return [[".", exports ? stringsBelow(exports) : stringsOf([main ?? "index.js", module, types, typings])]];
}

/** What `*` stands for in each of the paths that a pattern's source fits. */
function starsFitting(pattern: string, paths: Iterable<string>): string[] {
  const [before = "", after = ""] = pattern.replace(ENDING, "").split("*");
  return [...paths]
    .filter((path) => grammar.parserFor(path))
    .map((path) => path.replace(ENDING, ""))
    .filter((stem) => stem.startsWith(before) && stem.endsWith(after))
    .map((stem) => stem.slice(before.length, stem.length - after.length));
}

function entriesFor(path: string, project: Project): Entry[] {
  const listedIn = nearest([MANIFEST], path, project);
  const manifest = listedIn && readDocument("json", project.read(listedIn));
  if (!manifest || typeof manifest.name !== "string") return [];
  const [home, packageName] = [posix.dirname(listedIn), manifest.name];
  // A private package's users are in its workspace. One that is the whole repository is installed from git, if it declares an interface.
  if (manifest.private && !(home === "." && (manifest.exports ?? manifest.types))) return [];

  const entriesAt = (subpath: string, targets: string[]): Entry[] => {
    const name = posix.join(packageName, subpath);
    const sourceOf = (target: string) =>
      sourcesOf(target, home)
        .flatMap((each) => fileAt(each, project) ?? [])
        .slice(0, 1);
    const found = targets.flatMap(sourceOf);
    const files =
      found.length === 0 && subpath === "." && (manifest.main ?? manifest.exports) ? sourceOf("dist/index.js") : found;
    if (files.length > 0) return files.map((file) => ({ name, home, listedIn, module: { path: file } }));
    return targets.length > 0 && (manifest.main ?? manifest.exports) ? [{ name, home, listedIn }] : [];
  };
  const modules = targetsIn(manifest).flatMap(([subpath, targets]) => {
    if (!subpath.includes("*")) return entriesAt(subpath, targets);
    // This only leaves the published files open to deep imports, as having no `exports` does.
    if (targets.includes("./*")) return [];
    const candidates = path === listedIn ? project.paths : [path].filter((each) => project.paths.has(each));
    const patterns = targets.flatMap((target) =>
      sourcesOf(target, home).slice(0, BUILT.test(posix.normalize(target)) ? 2 : 1),
    );
    return [...new Set(patterns.flatMap((pattern) => starsFitting(pattern, candidates)))].flatMap((star) =>
      entriesAt(
        subpath.replace("*", () => star),
        targets.map((target) => target.replaceAll("*", () => star)),
      ),
    );
  });
  const commands =
    typeof manifest.bin === "string" ? [posix.basename(packageName)] : Object.keys(tableOf(manifest.bin));
  return [...modules, ...commands.map((name) => ({ name, home, listedIn, kind: "command" as const }))];
}

export const publicNames: PublicNames = {
  outlineOf,
  entriesFor,
  moduleAt(from, origin, project) {
    const home = posix.dirname(nearest([MANIFEST], origin.path, project) ?? ".");
    const aliased = /^[@~]\//.test(from) ? posix.join(home, "src", from.slice(2)) : undefined;
    const target = from.startsWith(".") ? posix.join(posix.dirname(origin.path), from) : aliased;
    const path = target && fileAt(target.replace(/\/$/, ""), project);
    return path ? { path } : undefined;
  },
  manifests: [MANIFEST],
};
