import { type ManifestFormat, registryAt } from "../parts/manifests.ts";

const COMMENT = /(^|\s)(\/\/|#).*|(?<=^|\s)\/\*[\s\S]*?(\*\/|$(?![\s\S]))/gm;
const COORDINATES = [
  /(?<!project\(|path ?[:=] ?)["']([a-zA-Z][\w.-]*):([a-zA-Z][\w.-]*)(?::[^"'\s]*)?["']/g,
  /\bgroup\s*[:=]\s*["']([\w.-]+)["']\s*,\s*name\s*[:=]\s*["']([\w.-]+)["']/g,
  /\bid[\s(=]+["']([\w-]+\.[\w.-]+)["']/g,
];
const REPOSITORY = /\bmaven\s*[({][^})]{0,200}?["'](https?:[^"']+)["']/g;

export const gradle: ManifestFormat = {
  files: /\.gradle(\.kts)?$|\.versions\.toml$/,
  registries: ["plugins.gradle.org"],
  read(text) {
    const code = text.replace(COMMENT, "");
    const named = COORDINATES.flatMap((pattern) => [...code.matchAll(pattern)]).map((match) =>
      match.slice(1).join(":"),
    );
    const repositories = [...code.matchAll(REPOSITORY)].map(([, url = ""]) => registryAt(url));
    return { dependencies: [...named.map((name) => ({ name })), ...repositories] };
  },
};
