import { Grammar } from "../../syntax/grammar.ts";

export const grammar = new Grammar({ python: [".py"] });

export const FUNCTION_KINDS = "function_definition lambda";
