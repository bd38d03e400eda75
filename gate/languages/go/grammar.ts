import { Grammar } from "../../syntax/grammar.ts";

export const grammar = new Grammar({ go: [".go"] }, "@ast-grep/lang-go");
