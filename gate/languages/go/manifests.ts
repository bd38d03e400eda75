import { type Dependency, LOCAL, type ManifestFormat } from "../parts/manifests.ts";

export const manifests: ManifestFormat = {
  files: /(^|\/)go\.(mod|work)$/,
  // A new major version changes the module's path.
  canonical: (name) => name.replace(/[/.]v\d+$/, ""),
  importOf: (name) => new RegExp(String.raw`^\s*(import )?([\w.]+ )?"${name.replace(/[^\w/]/g, ".")}["/]`),
  vendored: /(^|\/)vendor\/[^/]+\//,
  read(text) {
    const dependencies: Dependency[] = [];
    let block: string | undefined;
    for (const line of text.split("\n")) {
      const words = line.replace(/\/\/.*/, "").match(/[()]|[^\s"()]+/g) ?? [];
      const [directive, name, ...rest] = block ? [block, ...words] : words;
      if (name === "(" || name === ")") block = name === "(" ? directive : undefined;
      else if (name && directive === "require") dependencies.push({ name, indirect: /\/\/\s*indirect/.test(line) });
      else if (name && directive === "replace") {
        const target = rest[rest.indexOf("=>") + 1] ?? name;
        if (target !== name) dependencies.push({ name, source: /^[./]/.test(target) ? LOCAL : target, indirect: true });
      }
    }
    return { name: /^\uFEFF?module\s+"?([^\s"]+)/m.exec(text)?.[1], dependencies };
  },
};
