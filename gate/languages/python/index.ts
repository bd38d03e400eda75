import type { Language } from "../language.ts";
import { grammar } from "./grammar.ts";

export const python: Language = {
  name: "python",
  grammar,
};
