import { Grammar } from "../../syntax/grammar.ts";

export const grammar = new Grammar({ go: [".go"] });

export const FUNCTION_KINDS = "function_declaration method_declaration func_literal";
