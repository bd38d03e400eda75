import { posix } from "node:path";
import { at, readDocument, stringsOf, tableOf } from "../../syntax/documents.ts";
import { nearest } from "../outlines.ts";
import type { Entry, Module, Project, PublicNames } from "../parts/public-names.ts";
import { beginningsOf } from "../references.ts";
import { outlineOf } from "./outline.ts";

const PYPROJECT = "pyproject.toml";
const INIT = "__init__.py";

function moduleIn(stem: string, { paths }: Project): Module | undefined {
  const path = [posix.join(stem, INIT), `${stem}.py`].find((each) => paths.has(each));
  return path ? { path } : undefined;
}

/** The folder from which a file is imported: the one above its outermost package, or `src`. */
function importRootOf(path: string, project: Project): string {
  const folders = beginningsOf(posix.dirname(path)).filter((folder) => folder !== ".");
  const outermost = folders.find((folder) => project.paths.has(posix.join(folder, INIT))) ?? path;
  return /^(.*\/)?src(?=\/)/.exec(outermost)?.[0] ?? posix.dirname(outermost);
}

/** What the nearest manifest says of a file's distribution. Undefined where it builds none for others. */
function distributionOf(path: string, project: Project): { text: string } | undefined {
  const manifest = nearest(["setup.py", "setup.cfg", PYPROJECT], path, project);
  if (!manifest) return undefined;
  const folder = posix.dirname(manifest);
  const document = readDocument("toml", project.read(posix.join(folder, PYPROJECT)));
  const [poetry, uv] = [at(document, "tool", "poetry"), at(document, "tool", "uv")];
  if (at(poetry, "package-mode") === false || at(uv, "package") === false) return undefined;
  const names = stringsOf(
    [at(document, "project", "name"), at(poetry, "name"), at(document, "tool", "setuptools", "py-modules")].flat(),
  );
  if (names.length > 0) return { text: names.join(" ") };
  return posix.basename(manifest) === PYPROJECT ? undefined : { text: project.read(manifest) };
}

function commandsIn(listedIn: string, project: Project): Entry[] {
  const document = readDocument("toml", project.read(listedIn));
  const tables = [
    at(document, "project", "scripts"),
    at(document, "project", "gui-scripts"),
    at(document, "tool", "poetry", "scripts"),
  ];
  return tables
    .flatMap((table) => Object.keys(tableOf(table)))
    .map((name) => ({ name, home: posix.dirname(listedIn), listedIn, kind: "command" }));
}

/** A file's own module, and each package above it. */
function entriesFor(path: string, project: Project): Entry[] {
  if (posix.basename(path) === PYPROJECT) return commandsIn(path, project);
  const root = importRootOf(path, project);
  const stems = beginningsOf(posix.relative(root, path).replace(/(\/__init__)?\.py$/, ""));
  const [top = ""] = stems;
  const home = posix.join(root, top);
  const distribution = distributionOf(path, project);
  const isLoose = stems.length === 1 && !path.endsWith(INIT) && posix.basename(root) !== "src";
  const isNamed = distribution?.text.toLowerCase().replaceAll("-", "_").split(/\W+/).includes(top.toLowerCase());
  const isShipped = !!distribution && (!isLoose || !!isNamed);
  return stems
    .filter((stem) => !/(^|\/)_/.test(stem))
    .flatMap((stem) => {
      const module = moduleIn(posix.join(root, stem), project);
      if (!module) return [];
      const isImplicit = stem !== top;
      const isOffered = !isImplicit && module.path.endsWith(INIT);
      return [{ name: stem.replaceAll("/", "."), home, module, isImplicit, isIncidental: !isShipped && !isOffered }];
    });
}

export const publicNames: PublicNames = {
  outlineOf,
  entriesFor,
  moduleAt(from, { path }, project) {
    const names = from.replace(/^\.+/, "");
    const dots = from.length - names.length;
    const start = dots > 0 ? posix.join(path, "../".repeat(dots)) : importRootOf(path, project);
    return moduleIn(posix.join(start, ...names.split(".")).replace(/\/$/, ""), project);
  },
  manifests: [PYPROJECT],
  importsPrivateNames: true,
};
