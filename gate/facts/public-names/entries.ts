import { posix } from "node:path";
import { LANGUAGES, languageFor } from "../../languages/index.ts";
import type { Entry, Module, PublicNames } from "../../languages/parts/public-names.ts";
import { isNamedAs } from "../path-names.ts";
import { isSetAside, isTooling } from "../roles.ts";
import { idOf, type Surface } from "./surface.ts";
import { sourcesOf } from "./suspects.ts";

export const partListedIn = (path: string): PublicNames | undefined =>
  LANGUAGES.find(({ publicNames }) => publicNames?.manifests?.includes(posix.basename(path)))?.publicNames;

/** The entries that may lead to these files. An example or a tool of the project's own has no users. */
export function entriesFor(surface: Surface, paths: string[]): Entry[] {
  const entries = paths
    .flatMap((path) => (partListedIn(path) ?? languageFor(path)?.publicNames)?.entriesFor(path, surface) ?? [])
    .filter(({ home }) => !isTooling(`${home}/`) && !isSetAside(`${home}/`));
  return [
    ...new Map(
      entries.map((entry) => [`${entry.kind} ${entry.name} ${entry.module && idOf(entry.module)}`, entry]),
    ).values(),
  ];
}

function mayHold({ path }: Module, paths: string[]): boolean {
  const { dir, name } = posix.parse(path);
  const stem = isNamedAs("standsForFolder", path) ? dir : posix.join(dir, name);
  return paths.some((each) => each.startsWith(stem));
}

/** The names under which a module may offer `names`: those, what is made from them, and modules that hold `paths`. */
export function namesLeadingTo(surface: Surface, module: Module, names: Set<string>, paths: string[]): Set<string> {
  const bindings = surface
    .withStars(module)
    .modules.flatMap((each) =>
      surface
        .outlinesOf(each, [...names])
        .flatMap(({ outline }) => outline.bindings.map((one) => ({ ...one, origin: each }))),
    );
  const madeFrom = Map.groupBy(
    bindings.flatMap((each) => sourcesOf(each).map((source) => ({ source, name: each.name }))),
    ({ source }) => source,
  );
  const found = new Set(names);
  for (const name of found) for (const each of madeFrom.get(name) ?? []) found.add(each.name);
  for (const { name, link, origin, visibility } of bindings) {
    const inner = visibility === "public" && link?.names.length === 0 && surface.follow(link, origin)?.module;
    if (inner && mayHold(inner, paths)) found.add(name);
  }
  return found;
}
