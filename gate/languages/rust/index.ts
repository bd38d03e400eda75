import type { Language } from "../language.ts";
import { grammar } from "./grammar.ts";
import { inlineTests } from "./inline-tests.ts";
import { paths } from "./paths.ts";

export const rust: Language = {
  name: "rust",
  grammar,
  paths,
  inlineTests,
};
