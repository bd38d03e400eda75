import type { Language } from "../language.ts";
import { grammar } from "./grammar.ts";

export const java: Language = {
  name: "java",
  grammar,
};
