import { basename } from "node:path/posix";

const SETS_VARIABLES = /^(\w+=|(cross-env|env)$)/;
const COVERAGE_TOOLS = new Set(["c8", "nyc", "istanbul"]);
const WRAPPED_PROGRAMS = new Set(
  [
    ["npm", "pnpm", "yarn", "npx", "run-s", "run-p", "npm-run-all", "cross-env", "env", "node", "tsx"],
    ["mocha", "_mocha", "ts-mocha", "tap", "tape", "jest", "vitest", "ava", "bun"],
  ].flat(),
);

/** Parts a command from the words before it that set its variables. Coverage tools go: a floor is no test. */
export function splitWrappers(words: string[], needsNyc: boolean): { wrappers: string[]; command: string[] } {
  const [first = ""] = words;
  const keeping = (kept: string[], from: number) => {
    const { wrappers, command } = splitWrappers(words.slice(from), needsNyc);
    return { wrappers: [...kept, ...wrappers], command };
  };
  if (SETS_VARIABLES.test(first)) return keeping([first], 1);
  const wrapped = words.findIndex((word) => WRAPPED_PROGRAMS.has(basename(word)));
  if (!COVERAGE_TOOLS.has(basename(first)) || wrapped < 0) return { wrappers: [], command: words };
  const tool = words.slice(0, wrapped).filter((word) => word !== "--");
  const loadsCode = first === "nyc" && (needsNyc || tool.some((word) => /^(--require|-i$)/.test(word)));
  return keeping(loadsCode ? [...tool, "--check-coverage=false"] : [], wrapped);
}
