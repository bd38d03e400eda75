import type { Paths } from "./parts/paths.ts";

/** The conventions that belong to no one language, and those of languages that have no folder here. */
export const otherPaths: Paths = {
  names: {
    unparsedCode:
      /\.(kts|scala|groovy|rb|php|swift|c|cc|cpp|h|hpp|cs|exs?|lua|pl|dart|zig|sh|bash|zsh|fish|ps1|bat|sql)$/i,
    tests: /_(test|spec)\.rb$|\.bats$/,
    testsInTestFolders: /^(Test.*|.*(Tests?|TestCase|IT))\.(scala|groovy)$/,
    snapshots: /\.golden$/i,
    sharedSettings: /^((GNU)?[Mm]akefile|[Jj]ustfile)$/,
    settings:
      /\.(json5?|jsonc|ya?ml|toml|ini|cfg|conf|xml|properties)$|^(\..+|Makefile|justfile|Dockerfile.*|CMakeLists\.txt)$/i,
    locks: /.\.lock(file)?$/i,
    importRoots: /^(src|lib)$/,
  },
  places: { product: /^\.github\// },
};
