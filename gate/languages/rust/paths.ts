import type { Paths } from "../parts/paths.ts";

export const paths: Paths = {
  names: {
    tests: /(^|_)tests?\.rs$/,
    runnerSettings: /^nextest\.toml$/,
    sharedSettings: /^Cargo\.toml$/,
    manifests: /^Cargo\.toml$/i,
    standsForFolder: /^mod\.rs$/,
  },
  places: { leftovers: /^target\/debug\// },
};
