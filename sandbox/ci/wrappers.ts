import { basename } from "node:path/posix";
import { unquote } from "../ecosystems/shell.ts";

/** Words that only find a program and start it. */
const WRAPPER = new RegExp(
  `^(${[
    "npx|pnpx|bunx|(npm|pnpm|yarn|bun) (exec|dlx|x)|corepack",
    "uvx|uv tool run|(uv|poetry|pdm|pipenv|pipx|rye|hatch) run|(python[\\d.]*|py)( -[A-Z]+)* -m",
    "go (run|tool)|rustup run \\S+",
    "env|cross-env|time|exec|command",
  ].join("|")}) `,
);

/** Their options that take the next word. */
const TAKES_VALUE =
  /^(-[pPcC]|--(package|with(-[a-z]+)?|from|spec|python|(only-|no-)?group|(no-)?extra|project|directory|env-file|index|resolution))$/;

export interface Unwrapped {
  words: string[];
  /** The variables that the wrappers set. */
  env: Record<string, string>;
  /** Where they start the program, from where they were started. */
  folder: string;
}

/** A command without the likes of `npx` and `uv run`. */
export function unwrap(words: string[], env: Unwrapped["env"] = {}, folder = "."): Unwrapped {
  const [first = "", ...args] = words;
  const [, name, value = ""] = /^(\w+)=(.*)/s.exec(first) ?? [];
  if (name) return unwrap(args, { ...env, [name]: unquote(value) }, folder);
  const wrapper = WRAPPER.exec(`${[programIn(first), ...args].join(" ")} `)?.[1];
  if (!wrapper) return { words, env, folder };
  let rest = words.slice(wrapper.split(" ").length);
  let moved = folder;
  while (rest[0]?.startsWith("-")) {
    if (rest[0] === "--directory") moved = unquote(rest[1] ?? ".");
    rest = rest.slice(TAKES_VALUE.test(rest[0]) ? 2 : 1);
  }
  return unwrap(rest, env, moved);
}

/** A program's name, without its folder or the version that a launcher is asked for. */
export const programIn = (word: string): string => basename(unquote(word).replace(/(?<=.)(@|==)[^/]*$/, ""));
