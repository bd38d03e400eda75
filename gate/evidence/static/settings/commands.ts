import { gainedFilter, lostDemand, targetsOf } from "../../../facts/checks/options.ts";
import { stepsIn } from "../../../facts/checks/steps.ts";
import { findProgram, type ToolCall, toolCallIn } from "../../../facts/checks/tools.ts";
import type { Files } from "./files.ts";

type Call = ToolCall & { isExcused: boolean };

/** Each line runs by itself, as a recipe's do. */
function read(lines: string[]): { text: string; call: Call | undefined }[] {
  return lines.flatMap(stepsIn).map(({ words, text, excusedBy }) => {
    const call = toolCallIn(words);
    return { text, call: call && { ...call, isExcused: excusedBy !== null } };
  });
}

function weakerArguments(before: string[], after: string[], tool?: string): string | null {
  const [gained, lost] = [gainedFilter(before, after, tool), lostDemand(before, after)];
  if (gained) return `gains \`${gained}\``;
  return lost ? `no longer demands \`${lost}\`` : null;
}

/** How the options that a settings file gives a tool came to demand less, if they did. */
export function weakerOptions(before: string[], after: string[]): string | null {
  const wordsOf = (values: string[]): string[] =>
    values
      .flatMap((value) => value.split("\n"))
      .flatMap((line) => stepsIn(`: ${line}`).flatMap(({ words }) => words.slice(1)));
  return weakerArguments(wordsOf(before), wordsOf(after));
}

/** No paths stand for everything. */
function pathsGivenTo(calls: Call[]): string[] {
  const each = calls.map(({ words }) => targetsOf(words));
  return each.some((paths) => paths.length === 0) ? [] : each.flat();
}

function weakerCalls(tool: string, before: Call[], after: Call[], files: Files): string | null {
  if (after.some((call) => call.isExcused) && !before.some((call) => call.isExcused))
    return `ignores a failure of ${tool}`;
  const oldWords = before.flatMap(({ words }) => words);
  const weaker = after.map(({ words }) => weakerArguments(oldWords, words, tool));
  if (weaker.every(Boolean)) return weaker[0] ?? null;
  const left = before[0]?.runsTests && files.leftOut(pathsGivenTo(before), pathsGivenTo(after), "tests");
  return left ? `no longer runs ${left}` : null;
}

/** How a script that ran a checking tool came to check less, if it did. */
export function weakerScript(before: string[], after: string[], files: Files): string | null {
  if (after.length === 0) return null;
  const [oldSteps, newSteps] = [read(before), read(after)];
  const fresh = newSteps.filter(({ text }) => !oldSteps.some((old) => old.text === text));
  const hasReplacement = fresh.some(({ text, call }) => call || findProgram("delegating", text));
  for (const [tool, calls] of Map.groupBy(
    oldSteps.flatMap(({ call }) => call ?? []),
    ({ name }) => name,
  )) {
    const kept = newSteps.flatMap(({ call }) => (call?.name === tool ? call : []));
    if (kept.length === 0 && !hasReplacement) return `no longer runs ${tool}`;
    const how = kept.length > 0 && weakerCalls(tool, calls, kept, files);
    if (how) return how;
  }
  return null;
}
