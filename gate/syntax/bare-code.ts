import type { Language } from "./parse.ts";

const LONG_STRING = /"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|`[^`]*`?/;
const STRING = /"(?:\\[\s\S]|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/;
const RUST_STRING = /r#+"[\s\S]*?(?:"#+|$)|"(?:\\[\s\S]|[^"\\])*"?|'(?:\\.|[^'\\])'/;
const PATTERN = /(?<=[(,=:] ?)\/(?:\\.|[^/\\\n]){1,300}\/[a-z]*/;
const SLASH_COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/;

/** Each language's comments, and then its strings. */
export const NOT_CODE: Record<Language, [RegExp, ...RegExp[]]> = {
  javascript: [SLASH_COMMENT, LONG_STRING, STRING, PATTERN],
  python: [/#.*/, LONG_STRING, STRING],
  go: [SLASH_COMMENT, LONG_STRING, STRING],
  rust: [SLASH_COMMENT, RUST_STRING],
  java: [SLASH_COMMENT, LONG_STRING, STRING],
};

/** Finds a comment, which it captures, a string, or one of `more`. */
export const finder = ([comment, ...strings]: [RegExp, ...RegExp[]], ...more: RegExp[]): RegExp =>
  new RegExp(`(${comment.source})|${[...strings, ...more].map((part) => part.source).join("|")}`, "gu");

/** Code with its comments gone and its strings emptied, line for line. A dot marks each further line of a string. */
export const bareCode = (code: string, language: Language): string =>
  code.replace(finder(NOT_CODE[language]), (text, comment: string | undefined) => {
    const breaks = text.includes("\n") ? text.split("\n").length - 1 : 0;
    return comment === undefined ? `""${"\n.".repeat(breaks)}` : "\n".repeat(breaks);
  });
