import { submoduleValues } from "../gitlink.ts";
import type { Ecosystem } from "./ecosystem.ts";

export const submodules: Ecosystem = {
  manifests: /^\.gitmodules$/,
  canonical: (url) => url.replace(/\.git$/, ""),
  read: (text) => ({ dependencies: submoduleValues(text, "url").map((name) => ({ name })) }),
};
