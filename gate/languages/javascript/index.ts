import type { Language } from "../language.ts";
import { grammar } from "./grammar.ts";
import { paths } from "./paths.ts";

export const javascript: Language = {
  name: "javascript",
  grammar,
  paths,
};
