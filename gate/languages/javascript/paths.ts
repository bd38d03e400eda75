import type { Paths } from "../parts/paths.ts";

export const paths: Paths = {
  names: {
    unparsedCode: /\.(vue|svelte|astro)$/i,
    tests: /[._-](test|spec)(-d)?\.[cm]?[jt]sx?$|^test(-.+)?\.[cm]?[jt]s$/,
    onlyForTests: /\.snap$/,
    snapshots: /\.snap$/i,
    setUp: /^((jest|vitest|mocha|tests?)[.-]setup|setup-?tests?|global-?(setup|teardown))\.[cm]?[jt]sx?$/i,
    runnerSettings:
      /^(jest|vitest|playwright|ava|karma)\.(\w+\.)?(config|conf|workspace|projects)\.\w+$|^\.(mocharc|taprc|nycrc|c8rc)(\.\w+)?$|^mocha\.opts$/,
    sharedSettings: /^(package\.json|bunfig\.toml|vite\.config\.\w+)$/,
    settings: /\.config\.[cm]?[jt]s$/i,
    manifests: /^package\.json$/i,
    locks: /^(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb)$/i,
    tooling: /^(gulp|grunt)file\.\w+$|\.(conf|stories)\.\w+$/i,
    standsForFolder: /^index\.[cm]?[jt]sx?$/,
  },
  places: {
    leftovers: /(^|\/)node_modules\/|^\.nyc_output\/|\.tsbuildinfo$/,
    tests: /(^|\/)__tests__\//,
    installed: /(^|\/)node_modules\//,
  },
};
