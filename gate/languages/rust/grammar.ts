import { Grammar } from "../../syntax/grammar.ts";

export const grammar = new Grammar({ rust: [".rs"] });

export const FUNCTION_KINDS = "function_item closure_expression";
