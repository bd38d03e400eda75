import { Grammar } from "../../syntax/grammar.ts";

export const grammar = new Grammar({ kotlin: [".kt"] });
