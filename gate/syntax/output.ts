import { POLICY_PATH } from "../schema/policy.ts";

const LONGEST_CAUSE = 280;
const LONGEST_LINE = 1000;
/** A cause that starts within this many characters is in view however a report clips the text. */
const IN_VIEW = 80;

const EXCEPTION = /^\W*(E\s+|Caused by: |Exception in thread "[^"]*" )?[\w.$]*(Error|Exception)( \[\w+\])?: +\S/;
const CRASH = /^(panic: |fatal( error)?: |FATAL ERROR: |thread '.*' panicked )/;
const TAGGED = /^\W*(\w+ )?(error|ERROR|ERR!|ERR_\w+)(?![\w-])|^\s*×|^\S+:? (fatal )?error[: ]|^e: /;
const COMPLAINT =
  /\b(not found|no such file|permission denied|refused|not set|cannot|can't|could not|unable to|failed to|undefined)\b/i;
/** Tagged as errors, these only lead to one or sum it up. */
const FILLER =
  /(error|ERR!)\W*((code|errno|syscall|path|command|signal|cwd)\b.*)?$|complete log|COMPILATION ERROR|subprocess-exited|^\W*ERROR (collecting|at) /i;

/** The line of a tool's output that says what went wrong. */
export function causeIn(output: string): string | undefined {
  const lines = output.split(/\r\n?|\n/).map((line) => line.slice(0, LONGEST_LINE));
  const cause =
    explanationIn(lines) ??
    endOfTraceback(lines) ??
    lines.find((line) => CRASH.test(line)) ??
    lines.findLast((line) => EXCEPTION.test(line)) ??
    lines.find((line) => TAGGED.test(line) && !FILLER.test(line)) ??
    lines.findLast((line) => COMPLAINT.test(line));
  return cause && inWholeWords(cause.trim().replace(/\s+/g, " "));
}

/** Some tools explain a failure under a heading, or as a chain of reasons. */
function explanationIn(lines: string[]): string | undefined {
  const heading = lines.indexOf("* What went wrong:");
  if (heading >= 0) {
    const end = lines.indexOf("* Try:", heading);
    const [what, ...rest] = lines.slice(heading + 1, end < 0 ? undefined : end);
    const reasons = rest.filter((line) => /^\s*> /.test(line));
    const named = reasons.find((line) => /Could not (find|resolve) \S+:\S+:/.test(line));
    return reasons.length > 0 ? [...new Set([named ?? what, reasons.at(-1)])].join(" ").replace(/^\s*> /, "") : what;
  }
  const start = lines.findLastIndex((line) => /^\s*╰─▶ Because /.test(line));
  return start < 0
    ? undefined
    : lines
        .slice(start, start + 2)
        .join(" ")
        .replace("╰─▶", "");
}

function endOfTraceback(lines: string[]): string | undefined {
  const start = lines.findLastIndex((line) => line.trim() === "Traceback (most recent call last):");
  const depth = lines[start]?.search(/\S/);
  return start < 0 ? undefined : lines.slice(start + 1).find((line) => line.search(/\S/) === depth);
}

/** No word is cut, because half of a secret is no longer recognised. */
function inWholeWords(line: string): string {
  const end = line.indexOf(" ", LONGEST_CAUSE);
  return end < 0 ? line : `${line.slice(0, end)} …`;
}

/** `shown`, which is all or part of `output`, led by the cause unless that is near its start already. */
export function withCauseFirst(output: string, shown = output): string {
  const cause = causeIn(output);
  if (!cause || (shown === output && output.length <= LONGEST_CAUSE)) return shown;
  const opening = shown.slice(0, 2 * LONGEST_LINE).replace(/\s+/g, " ");
  const at = opening.indexOf(cause.replace(/ …$/, ""));
  return at >= 0 && at <= IN_VIEW ? shown : `${cause}\n${shown}`;
}

const REFUSAL = /ECONNREFUSED|refused|(could not|failed to|unable to|cannot) connect|connection to server .* failed/i;
const SERVICES = [
  { name: "postgres", port: /\b5432\b/ },
  { name: "redis", port: /\b6379\b/ },
];
const NAME = String.raw`["'\x60$]*([A-Z][A-Z\d]*_[A-Z\d_]+)["'\x60]*`;
const MISSING_VARIABLE = [
  `KeyError: ${NAME}$`,
  `${NAME}:? (?:env(?:ironment)? var(?:iable)? )?(?:is not set|not set|is unset|must be set|parameter not set|unbound variable)`,
  `${NAME} env(?:ironment)? var(?:iable)? (?:is )?(?:required|missing|not defined)`,
  `[Ee]nv(?:ironment)? var(?:iable)? ${NAME} (?:is )?(?:required|missing|not defined|not found)`,
  `[Mm]issing (?:required )?env(?:ironment)? var(?:iable)?s?:? ${NAME}`,
  `Set the ${NAME} environment variable`,
].map((pattern) => new RegExp(pattern));
const MISSING_PATH = /no such file or directory|unable to open database file|directory .*does not exist/i;
const MISSING_PROGRAM = /\b(spawn|exec|execvp|bad interpreter)\b|\b(sh|env): |Cannot run program/;

export function missingServiceIn(output: string): string | undefined {
  const refusals = output.split("\n").filter((line) => REFUSAL.test(line.slice(0, LONGEST_LINE)));
  const names = SERVICES.filter(({ port }) => refusals.some((line) => port.test(line))).map(({ name }) => name);
  if (names.length === 0) return undefined;
  return `The tests need a server: add \`${names.join("` and `")}\` to \`tests.services\` in ${POLICY_PATH}.`;
}

/** The one setting that gives the tests what an output plainly says that they lack. */
export function remedyIn(output: string): string | undefined {
  const service = missingServiceIn(output);
  if (service) return service;
  const cause = causeIn(output) ?? output.slice(0, LONGEST_LINE).split("\n", 1)[0] ?? "";
  const variable = MISSING_VARIABLE.map((pattern) => cause.match(pattern)?.[1]).find(Boolean);
  if (variable) return `The tests need a variable: give \`${variable}\` a value under \`tests.env\` in ${POLICY_PATH}.`;
  if (MISSING_PATH.test(cause) && !MISSING_PROGRAM.test(cause))
    return `The tests need a file or folder that is not committed: make it with \`tests.before\` in ${POLICY_PATH}.`;
  return undefined;
}
