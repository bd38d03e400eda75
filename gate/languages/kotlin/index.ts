import type { Language } from "../language.ts";
import { grammar } from "./grammar.ts";
import { tests } from "./tests.ts";

export const kotlin: Language = {
  name: "kotlin",
  grammar,
  paths: {
    names: { testsInTestFolders: /^(Test.*|.*(Tests?|TestCase|IT))\.kt$/, importRoots: /^kotlin$/ },
    picksTestsByName: true,
  },
  tests,
};
