import { Grammar } from "../../syntax/grammar.ts";

export const grammar = new Grammar({ java: [".java"] });

export const FUNCTION_KINDS = "method_declaration constructor_declaration lambda_expression";
