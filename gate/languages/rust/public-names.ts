import { posix } from "node:path";
import { at, readDocument, stringsOf, tableOf } from "../../syntax/documents.ts";
import { nearest } from "../outlines.ts";
import type { Entry, Module, Project, PublicNames } from "../parts/public-names.ts";
import { outlineOf } from "./outline.ts";

const MANIFEST = "Cargo.toml";

function crateOf(path: string, project: Project) {
  const listedIn = nearest([MANIFEST], path, project) ?? MANIFEST;
  const [home, manifest] = [posix.dirname(listedIn), readDocument("toml", project.read(listedIn))];
  const root = posix.join(home, stringsOf(at(manifest, "lib", "path"))[0] ?? "src/lib.rs");
  return { listedIn, home, manifest, root };
}

function entriesFor(path: string, project: Project): Entry[] {
  const { listedIn, home, manifest, root } = crateOf(path, project);
  const [name] = stringsOf([at(manifest, "lib", "name"), at(manifest, "package", "name")]);
  // The users of an unpublished member are in its workspace.
  if (!name || !project.paths.has(root) || (home !== "." && at(manifest, "package", "publish") === false)) return [];
  const isIncidental = project.paths.has(posix.join(home, "src/main.rs"));
  const features = Object.keys(tableOf(manifest?.features)).filter((feature) => !/^(_|default$)/.test(feature));
  // An optional dependency is a feature too, though seldom one that is meant for users.
  const optional = Object.entries(tableOf(manifest?.dependencies)).filter(([, each]) => at(each, "optional"));
  const feature = (name: string, isIncidental: boolean): Entry => ({
    name,
    home,
    listedIn,
    isIncidental,
    kind: "feature",
  });
  return [
    { name: name.replaceAll("-", "_"), home, module: { path: root }, isIncidental },
    ...optional.map(([name]) => feature(name, true)),
    ...features.map((name) => feature(name, isIncidental)),
  ];
}

function moduleIn(stem: string, { paths }: Project): Module | undefined {
  const path = [`${stem}.rs`, `${stem}/mod.rs`].find((each) => paths.has(each));
  return path ? { path } : undefined;
}

function moduleAt(from: string, origin: Module, project: Project): Module | undefined {
  const { root } = crateOf(origin.path, project);
  const { path, inner = [] } = origin;
  const folder = path === root || path.endsWith("/mod.rs") ? posix.dirname(path) : path.replace(/\.rs$/, "");
  const [kind, name = ""] = from.split(/ (.*)/);
  if (kind === "crate") return { path: root };
  if (kind === "inner") return { path, inner: [...inner, name] };
  if (kind === "mod") return moduleIn(posix.join(folder, ...inner, name), project);
  if (kind === "file") return moduleIn(posix.join(posix.dirname(path), name.replace(/\.rs$/, "")), project);
  const above = posix.dirname(folder);
  const outer = above === posix.dirname(root) ? { path: root } : moduleIn(above, project);
  const parent = inner.length > 0 ? { path, inner: inner.slice(0, -1) } : outer;
  return parent && from.startsWith("super::") ? moduleAt(from.slice("super::".length), parent, project) : parent;
}

export const publicNames: PublicNames = { outlineOf, entriesFor, moduleAt, manifests: [MANIFEST] };
