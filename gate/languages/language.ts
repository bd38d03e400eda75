import type { Grammar } from "../syntax/grammar.ts";
import type { InlineTests } from "./parts/inline-tests.ts";
import type { Paths } from "./parts/paths.ts";

/** All that the gate knows of one language. Where a part is absent, the rules that need it have nothing to read. */
export interface Language {
  name: string;
  grammar: Grammar;
  paths: Paths;
  inlineTests?: InlineTests;
}
