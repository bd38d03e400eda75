import { at, readDocument, stringsOf, tableOf } from "../../syntax/documents.ts";
import { type Dependency, type Ecosystem, LOCAL, registryAt } from "./ecosystem.ts";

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

export const npm: Ecosystem = {
  manifests: /(^|\/)(package\.json|\.npmrc|\.yarnrc(\.yml)?)$/,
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
