import type { Paths } from "../parts/paths.ts";

export const paths: Paths = {
  names: {
    testsInTestFolders: /^(Test.*|.*(Tests?|TestCase|IT))\.java$/,
    runnerSettings: /^(junit-platform\.properties|testng\.xml|maven\.config)$/,
    sharedSettings: /^pom\.xml$/,
    settings: /\.gradle$/i,
    manifests: /^(pom\.xml|build\.gradle)$/i,
    importRoots: /^(main|java|resources)$/,
  },
  places: {
    packaged: /(^|\/)src\/main\//,
    product: /(^|\/)src\/main\//,
    tests: /(^|\/)src\/(test|it)\//,
    samples: /(^|\/)src\/test\/resources\//,
  },
  picksTestsByName: true,
};
