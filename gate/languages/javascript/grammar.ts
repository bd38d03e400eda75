import { Grammar } from "../../syntax/grammar.ts";

/** JavaScript, TypeScript and JSX, which every rule treats alike. */
export const grammar = new Grammar({
  JavaScript: [".js", ".mjs", ".cjs", ".jsx"],
  TypeScript: [".ts", ".mts", ".cts"],
  Tsx: [".tsx"],
});

export const FUNCTION_KINDS =
  "function_declaration function_expression generator_function_declaration arrow_function method_definition";
