import { LANGUAGES } from "../../languages/index.ts";
import { otherRegistries } from "../../languages/other-tools.ts";
import type { ManifestFormat } from "../../languages/parts/manifests.ts";
import { submoduleValues } from "../gitlink.ts";

const submodules: ManifestFormat = {
  files: /^\.gitmodules$/,
  canonical: (url) => url.replace(/\.git$/, ""),
  read: (text) => ({ dependencies: submoduleValues(text, "url").map((name) => ({ name })) }),
};

export const FORMATS: ManifestFormat[] = [...LANGUAGES.flatMap(({ manifests = [] }) => manifests), submodules];

const REGISTRIES = [...FORMATS.flatMap(({ registries = [] }) => registries), ...otherRegistries];

export const isUsualRegistry = (url: string): boolean =>
  REGISTRIES.some((registry) => `${url.replace(/^(registry\+|sparse\+)?https:\/\//, "")}/`.startsWith(`${registry}/`));
