import type { Paths } from "../parts/paths.ts";

export const paths: Paths = {
  names: {
    tests: /_test\.go$/,
    onlyForTests: /_test\.go$/,
    manifests: /^go\.(mod|work)$/i,
    locks: /^go\.(work\.)?sum$/i,
    standsForFolder: /\.go$/,
  },
  places: {
    leftovers: /(^|\/)coverage\.out$/,
    tests: /(^|\/)testdata\//,
  },
  picksTestsByName: true,
};
