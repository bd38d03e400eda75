import { at, readDocument, stringsOf, tableOf } from "../../syntax/documents.ts";
import { type Dependency, LOCAL, type ManifestFormat } from "../parts/manifests.ts";

const SECTION = /^((dev|build)[-_])?dependencies$/;

const entriesOf = (section: unknown, indirect: boolean): Dependency[] =>
  Object.entries(tableOf(section)).map(([key, value]) => {
    const { package: renamed, path, git, registry, workspace } = tableOf(value);
    const source = path ? LOCAL : stringsOf([git, registry])[0];
    return { name: stringsOf(renamed)[0] ?? key, source, indirect: indirect || workspace === true };
  });

export const manifests: ManifestFormat = {
  files: /(^|\/)Cargo\.toml$/,
  canonical: (name) => name.toLowerCase().replaceAll("_", "-"),
  registries: ["index.crates.io", "github.com/rust-lang/crates.io-index"],
  read(text) {
    const manifest = readDocument("toml", text) ?? {};
    const scopes = [manifest, manifest.workspace, ...Object.values(tableOf(manifest.target))];
    const sections = scopes.flatMap((scope) => Object.entries(tableOf(scope))).filter(([key]) => SECTION.test(key));
    const patches = [...Object.values(tableOf(manifest.patch)), manifest.replace];
    return {
      name: stringsOf(at(manifest, "package", "name"))[0],
      dependencies: [
        ...sections.flatMap(([, section]) => entriesOf(section, false)),
        ...patches.flatMap((section) => entriesOf(section, true)),
      ],
    };
  },
};
