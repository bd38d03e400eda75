import type { Language } from "../language.ts";
import { definitions } from "./definitions.ts";
import { grammar } from "./grammar.ts";
import { imports } from "./imports.ts";
import { paths } from "./paths.ts";
import { testClaims } from "./test-claims.ts";
import { tests } from "./tests.ts";

export const java: Language = {
  name: "java",
  grammar,
  definitions,
  imports,
  testClaims,
  paths,
  tests,
};
