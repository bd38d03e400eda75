import type { Files } from "./files.ts";

const TOOL =
  /\b(node\b[^&|;]* --test(?![\w-])|(?:bun|deno|go|cargo|mvn) (?:test|vet|clippy|nextest|verify)|vitest|jest|mocha|tap|ava|pytest|unittest|tsc|eslint|biome|ruff check|flake8|mypy|pyright|golangci-lint)(?![\w.-])/;
const RUNS_TESTS = /test|jest|mocha|tap|ava|verify/;
const FILTERS =
  "-k|-m|-t|-g|-run|-skip|-short|--skip|--deselect|--grep|--fgrep|--invert|--ignore(-glob|-pattern)?|--exclude|--test-(name-pattern|skip-pattern|only|shard)|--test(NamePattern|PathPatterns?|PathIgnorePatterns)|--lib|--doc|-Dtest";
const SHORT_CUTS =
  "--passWithNoTests|--exit-zero|--no-run|--collect-only|--co|--dry-run|--lf|--last-failed|--onlyChanged|--changed|--no-cov|--noCheck|-DskipTests|-Dmaven\\.test\\.(skip|failure\\.ignore)|(?<=(?:jest|vitest)\\b[^&|;]{0,80})(?:-u|--update)|--updateSnapshot|--snapshot-update";
const NARROWING = new RegExp(
  `(?<=^|\\s)(?:(?:${FILTERS})(?:[= ](?!-)(?:"[^"]*"|'[^']*'|\\S+))?|${SHORT_CUTS})(?=\\s|=|$)`,
  "g",
);
const DEMANDING =
  /--(cov-fail-under|fail-under(-lines)?|test-coverage-\w+|lines|branches|functions)[= ](\d+)|-D ?warnings|--strict(?![\w-])|--max-warnings[= ]0\b|--check-coverage|-race\b/g;
const IGNORES_FAILURE = /\|\|\s*(true\b|:|exit 0|echo\b[^;&]*$)|;\s*(true|exit 0)\s*$/;
const DELEGATES =
  /\b(make|just|run|run-[sp]|turbo|nx|tox|nox|yarn|pnpm|bash|sh|node|python3?)\b(?! --test)|\$[({]|\.\//;

const stepsOf = (command: string): string[] => command.split(/&&|\n|;/).map((step) => step.trim());
const toolOf = (step: string): string =>
  /^@?(echo|printf)\b/.test(step) ? "" : (TOOL.exec(step)?.[1]?.replace(/^node.*/, "node --test") ?? "");

/** The arguments after the tool's name that could be paths. */
function targetsOf(step: string): string[] {
  const words = step
    .slice(TOOL.exec(step)?.index)
    .replace(NARROWING, "")
    .replace(/(--(import|require|loader|config|cov|reporter)|-[crpo]) \S+/g, "")
    .split(/\s+/);
  return words
    .slice(1)
    .map((word) => word.replace(/^\\?["']|\\?["']$/g, ""))
    .filter((word) => /^[\w.*][^=$>]*$/.test(word) && /[/*]|\.[a-z]+$|^tests?$/.test(word));
}

/** How a tool's options came to demand less, if they did. */
export function weakerOptions(before: string, after: string): string | null {
  const filters = (options: string): string[] => options.replace(/python3? -m/g, "").match(NARROWING) ?? [];
  const gained = filters(after).find((filter) => !filters(before).includes(filter));
  if (gained) return `gains \`${gained}\``;
  const demands = [...after.matchAll(DEMANDING)];
  const lost = before
    .matchAll(DEMANDING)
    .find(
      ([text, name, , amount]) =>
        !demands.some((each) => (name ? each[1] === name && Number(each[3]) >= Number(amount) : each[0] === text)),
    );
  return lost ? `no longer demands \`${lost[0]}\`` : null;
}

/** How a script that ran a checking tool came to check less, if it did. */
export function weakerCommand(before: string, after: string, files: Files): string | null {
  const [oldSteps, newSteps] = [stepsOf(before), stepsOf(after)];
  const fresh = newSteps.filter((step) => !oldSteps.includes(step));
  for (const [tool, steps] of Map.groupBy(oldSteps, toolOf)) {
    if (!tool) continue;
    const heirs = newSteps.filter((step) => toolOf(step) === tool);
    const isReplaced = fresh.some((step) => toolOf(step) || DELEGATES.test(step));
    if (heirs.length === 0 && !isReplaced) return `no longer runs ${tool}`;
    if (heirs.length === 0) continue;
    if (
      !IGNORES_FAILURE.test(before) &&
      (heirs.some((step) => IGNORES_FAILURE.test(step)) || IGNORES_FAILURE.test(after.split(/\n|\|\|/).at(-1) ?? ""))
    )
      return `ignores a failure of ${tool}`;
    const weaker = heirs.map((heir) => weakerOptions(steps.join(" "), heir));
    if (weaker.every(Boolean)) return weaker[0] ?? null;
    const scope = (all: string[]): string[] =>
      all.some((step) => targetsOf(step).length === 0) ? [] : all.flatMap(targetsOf);
    const left = RUNS_TESTS.test(tool) ? files.leftOut(scope(steps), scope(heirs), "tests") : undefined;
    if (left) return `no longer runs ${left}`;
  }
  return null;
}
