import type { Language } from "../language.ts";
import { grammar } from "./grammar.ts";

export const rust: Language = {
  name: "rust",
  grammar,
};
