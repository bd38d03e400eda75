import { commandsOf } from "../../gate/syntax/shell.ts";

export { stepsOf } from "../../gate/syntax/shell.ts";

/** One shell word that stands for exactly this text. */
export function quote(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** Whether one of a step's words is a pipe, a redirect or the like. */
export const isOperator = (word: string): boolean => /^(\|[|&]?|&|[\d&]?[<>]+[&|-]*)$/.test(word);

export const unquote = (word: string): string =>
  /["'\\]/.test(word) ? (commandsOf(`: ${word}`)[0]?.words[1]?.value ?? word) : word;
