/** One shell word that stands for exactly this text. */
export function quote(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

const SINGLE_QUOTED = /'[^']*'/.source;
const DOUBLE_QUOTED = /"(?:[^"\\]|\\.)*"/.source;
const SUBSTITUTION = /\$\([^()]*\)|`[^`]*`/.source;
const BARE = /\\.|[^\s;&|()<>'"\\]/.source;
const WORD = `(?:${SINGLE_QUOTED}|${DOUBLE_QUOTED}|${SUBSTITUTION}|${BARE})+`;
const TOKEN = new RegExp(`&&|\\|\\||\\d?[<>]+&?|${WORD}|\\S|\\n`, "gs");
const SEQUENCE = new Set(["&&", ";", "\n"]);

export const isOperator = (word: string): boolean => /^(\|\|?|&|[()]|\d?[<>]+&?)$/.test(word);

/** The commands that a script runs one after another, each as its words with their quoting kept. */
export function stepsOf(script: string): string[][] {
  const steps: string[][] = [[]];
  let depth = 0;
  for (const token of script.replaceAll("\\\n", " ").match(TOKEN) ?? []) {
    depth += Number(token === "(") - Number(token === ")");
    if (depth === 0 && SEQUENCE.has(token)) steps.push([]);
    else steps.at(-1)?.push(token);
  }
  return steps.filter((words) => words.length > 0);
}

export const unquote = (word: string): string => word.replace(/'([^']*)'|"([^"]*)"/g, "$1$2");
