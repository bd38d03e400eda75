import { languageFor } from "../../languages/index.ts";
import type { Binding, Link, Module, Outline } from "../../languages/parts/public-names.ts";
import type { Change } from "../../schema/patch.ts";
import { outlineOf, spelled } from "./surface.ts";

/** What one file no longer declares as it did. Only these names are worth following through other files. */
export interface Suspects {
  names: string[];
  stars: { link: Link; module: Module }[];
}

/** All that users could rely on, as texts to compare. */
function promisesOf({ name, visibility, link, signatures = [], members = [], inherits = [] }: Binding): string[] {
  const details = [
    link ? spelled(link) : "",
    ...signatures.map((signature) => JSON.stringify(signature)),
    ...inherits.map(spelled),
    ...members.filter((member) => member.visibility === "public").flatMap(promisesOf),
  ];
  return details.map((detail) => `${name} ${visibility} ${detail}`);
}

const declaredIn = ({ bindings, additions = [], listed }: Outline): Binding[] => [
  ...bindings,
  ...additions.map(({ owner, members }): Binding => ({ name: owner, line: 0, visibility: "unlisted", members })),
  ...[...(listed ?? [])].map(
    ([name, { line }]): Binding => ({ name, line, visibility: "public", link: { names: [] } }),
  ),
];

/** The names that a binding is made from. */
export const sourcesOf = ({ link, inherits = [], members = [] }: Binding): string[] => [
  ...[...(link ? [link] : []), ...inherits].flatMap(({ names }) => names),
  ...members.flatMap(sourcesOf),
];

function between(old: Outline, now: Outline | undefined, module: Module): Suspects[] {
  const kept = new Set(now && declaredIn(now).flatMap(promisesOf));
  const used = new Set(old.bindings.filter(({ visibility }) => visibility !== "private").flatMap(sourcesOf));
  const { importsPrivateNames } = languageFor(module.path)?.publicNames ?? {};
  const isNewlyListed = now?.listed && !old.listed;
  const names = declaredIn(old)
    .filter(({ name, visibility }) => visibility !== "private" || importsPrivateNames || used.has(name))
    .filter((each) => isNewlyListed || promisesOf(each).some((promise) => !kept.has(promise)))
    .map(({ name }) => name);
  const stars = (old.stars ?? [])
    .filter(({ visibility }) => visibility !== "private")
    .filter((star) => !now?.stars?.some((each) => JSON.stringify(each) === JSON.stringify(star)))
    .map(({ link }) => ({ link, module }));
  const inner = [...(old.inner ?? [])].flatMap(([name, outline]) =>
    between(outline, now?.inner?.get(name), { ...module, inner: [...(module.inner ?? []), name] }),
  );
  return [{ names, stars }, ...inner].filter((each) => each.names.length + each.stars.length > 0);
}

export function suspectsIn({ base, head }: Change): Suspects[] {
  const old = base && outlineOf(base);
  return old ? between(old, head?.path === base.path ? outlineOf(head) : undefined, { path: base.path }) : [];
}
