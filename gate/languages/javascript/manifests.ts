import { at, readDocument, stringsOf, tableOf } from "../../syntax/documents.ts";
import { type Dependency, LOCAL, type ManifestFormat, registryAt } from "../parts/manifests.ts";

const SECTIONS = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];

function sourceOf(range: string): string | undefined {
  if (/^(workspace:|(file|link|portal):(?!.*\.tgz$)|\.{1,2}\/)/.test(range)) return LOCAL;
  if (/^(npm|jsr):/.test(range)) return range.replace(/(?<=[^:])@[^/]*$/, "");
  return /[:/]/.test(range) && !/^(catalog|patch):/.test(range) ? range.replace(/#.*/, "") : undefined;
}

const entriesOf = (section: unknown, indirect: boolean): Dependency[] =>
  Object.entries(tableOf(section)).flatMap(([name, range]) =>
    typeof range === "string" ? { name, source: sourceOf(range), indirect } : entriesOf(range, indirect),
  );

const LOCK_ENTRY = /^\s*"(?:[^"]*\/)?node_modules\/((?:@[^/"]+\/)?[^/"]+)": \{/;

/** In package-lock.json. A declared alias is no swap. */
function swappedPackage(lines: string[], line: number, url: string): string | undefined {
  const above = lines.slice(Math.max(0, line - 4), line - 1);
  const name = above.map((text) => LOCK_ENTRY.exec(text)?.[1]).findLast(Boolean);
  if (!name || url.replace(/%2f/i, "/").includes(`/${name}/-/`)) return undefined;
  const isAlias =
    above.some((text) => text.includes('"name":')) && lines.some((text) => text.includes(`"${name}": "npm:`));
  return isAlias ? undefined : name;
}

export const manifests: ManifestFormat = {
  files: /(^|\/)(package\.json|\.npmrc|\.yarnrc(\.yml)?)$/,
  registries: ["registry.npmjs.org", "registry.yarnpkg.com", "npm.jsr.io"],
  // As bun.lock writes it.
  unkeyedSource: /^\s*"[^"]+": \["[^"]+", "([a-z+]+:\/\/[^"]+)"/,
  swappedPackage,
  read(text, path) {
    if (!path.endsWith(".json")) {
      const registries = text.matchAll(/^[^#;\n]{0,200}registry(?:Server)?[ =:"']+(https?:[^\s"']+)/gim);
      return { dependencies: [...registries].map(([, url = ""]) => registryAt(url)) };
    }
    const manifest = readDocument("json", text) ?? {};
    const overrides = [manifest.overrides, manifest.resolutions, at(manifest, "pnpm", "overrides")];
    return {
      name: stringsOf(manifest.name)[0],
      dependencies: [
        ...SECTIONS.flatMap((section) => entriesOf(manifest[section], false)),
        ...overrides.flatMap((section) => entriesOf(section, true)),
      ],
    };
  },
};
