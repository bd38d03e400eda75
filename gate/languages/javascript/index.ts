import type { Language } from "../language.ts";
import { grammar } from "./grammar.ts";

export const javascript: Language = {
  name: "javascript",
  grammar,
};
