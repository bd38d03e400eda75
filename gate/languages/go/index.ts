import type { Language } from "../language.ts";
import { grammar } from "./grammar.ts";
import { paths } from "./paths.ts";

export const go: Language = {
  name: "go",
  grammar,
  paths,
};
