import type { Language } from "../language.ts";
import { grammar } from "./grammar.ts";

export const go: Language = {
  name: "go",
  grammar,
};
