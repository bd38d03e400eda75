import type { Options } from "../../languages/parts/runner-settings.ts";
import { TOOLS } from "./tools.ts";

const optionsThat = (sort: Exclude<keyof Options, "shortCutsOf">): string[] =>
  TOOLS.flatMap(({ options }) => options?.[sort] ?? []);

const [FILTERS, SHORT_CUTS, THRESHOLDS] = [optionsThat("filters"), optionsThat("shortCuts"), optionsThat("thresholds")];
const DEMANDS = optionsThat("demands");
const TAKES_VALUE = [
  ...FILTERS,
  ...THRESHOLDS,
  ...optionsThat("withPath"),
  ...DEMANDS.flatMap((each) => /^\S+(?= )/.exec(each) ?? []),
];

/** An option with its value, or a bare argument with no name. */
interface Argument {
  name: string;
  value: string;
}

function argumentsOf(words: string[]): Argument[] {
  const all: Argument[] = [];
  for (const word of words.map((each) => each.replace(/\\?["']/g, ""))) {
    const [, name, value = ""] = /^(-[^=]*)=?(.*)/.exec(word) ?? [];
    const last = all.at(-1);
    if (name) all.push({ name, value });
    else if (last && !last.value && TAKES_VALUE.includes(last.name)) last.value = word;
    else all.push({ name: "", value: word });
  }
  return all;
}

const spelt = ({ name, value }: Argument): string => `${name} ${value.replaceAll("\u00A0", " ")}`.trim();

/** The arguments that could be the paths to check. */
export const targetsOf = (words: string[]): string[] =>
  argumentsOf(words.slice(1))
    .filter(({ name, value }) => !name && /^[\w.*][^=$]*$/.test(value) && /[/*]|\.[a-z]+$|^tests?$/.test(value))
    .map(({ value }) => value);

/** An option of `after`, and not of `before`, that leaves something out or lets the check pass. */
export function gainedFilter(before: string[], after: string[], tool = ""): string | undefined {
  const narrowing = [...FILTERS, ...SHORT_CUTS, ...TOOLS.flatMap(({ options }) => options?.shortCutsOf?.[tool] ?? [])];
  const had = argumentsOf(before).map(spelt);
  return argumentsOf(after)
    .filter(({ name }) => narrowing.includes(name))
    .map(spelt)
    .find((option) => !had.includes(option));
}

/** An option of `before` that made the check stricter, and that `after` lacks or sets lower. */
export function lostDemand(before: string[], after: string[]): string | undefined {
  const kept = argumentsOf(after);
  const joined = (text: string): string => text.replace(" ", "");
  const isLost = (old: Argument): boolean =>
    THRESHOLDS.includes(old.name)
      ? Number(old.value) > 0 &&
        !kept.some(({ name, value }) => name === old.name && Number(value) >= Number(old.value))
      : DEMANDS.map(joined).includes(old.name + old.value) &&
        !kept.some(({ name, value }) => name + value === old.name + old.value);
  return argumentsOf(before).filter(isLost).map(spelt)[0];
}
