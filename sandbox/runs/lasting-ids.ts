import type { Run, TestResult } from "../../gate/schema/evidence.ts";
import { withUniqueIds } from "../reports/results.ts";

/** What stays the same around the part of an id that changes from run to run. */
interface Frame {
  start: string;
  end: string;
}

const byFile = (run: Run): Map<string | null, TestResult[]> => Map.groupBy(run.tests, ({ file }) => file);

/** For each file, its ids in each run of one tree that reported as many tests as the first. */
function listings(runs: Run[]): Map<string | null, string[][]> {
  const lists = new Map<string | null, string[][]>();
  for (const [file, tests] of runs.flatMap((run) => [...byFile(run)])) {
    const known = lists.get(file) ?? [];
    if (tests.some(({ status }) => status === "broken") || tests.length !== (known[0] ?? tests).length) continue;
    lists.set(file, [...known, tests.map(({ id }) => id)]);
  }
  return lists;
}

/** Whole words only, since two random values may well begin or end alike. */
function frameOf(variants: string[]): Frame {
  const [first = [], ...others] = variants.map((id) => id.split(/([\s[\]()])/));
  const shortest = Math.min(first.length, ...others.map(({ length }) => length));
  const agreeAt = (place: number): boolean => others.every((words) => words.at(place) === first.at(place));
  let [start, end] = [0, 0];
  while (start < shortest - 1 && agreeAt(start)) start++;
  while (start + end < shortest - 1 && agreeAt(-end - 1)) end++;
  return { start: first.slice(0, start).join(""), end: first.slice(first.length - end).join("") };
}

/**
 * Gives a test one id in all runs, though its name holds a random value, an address or the time. Runs of one tree show
 * which names change. A name that they repeat is left alone, so a test that is gone or replaced still shows.
 */
export function lastingIds(base: Run[], head: Run[]): (run: Run) => Run {
  const frames = new Map<string | null, Frame[]>();
  const changing = new Set<string>();
  const [steadyOnBase, steadyAtHead] = [base, head].map((runs) => {
    const steady = new Set<string>();
    for (const [file, lists] of listings(runs)) {
      const occurrences = Map.groupBy(lists.flat(), (id) => id);
      const isEverywhere = (id: string): boolean => occurrences.get(id)?.length === lists.length;
      for (const id of occurrences.keys()) (isEverywhere(id) ? steady : changing).add(id);
      const odd = lists.map((ids) => ids.filter((id) => !isEverywhere(id)));
      const found = (odd[0] ?? []).map((_, place) => frameOf(odd.flatMap((ids) => ids[place] ?? [])));
      frames.set(file, [...(frames.get(file) ?? []), ...found]);
    }
    return steady;
  });
  for (const found of frames.values())
    found.sort((a, b) => a.start.length + a.end.length - (b.start.length + b.end.length));

  const rename = (test: TestResult): TestResult => {
    const { id, file, status } = test;
    const frame = frames.get(file)?.find(({ start, end }) => id.startsWith(start) && id.endsWith(end));
    if (!frame || status === "broken") return test;
    const sides = [steadyOnBase, steadyAtHead].filter((steady) => steady?.has(id)).length;
    // Runs within one second can agree on a time.
    const mayBeATime = /\d\d:\d\d|\d{9}/.test(id.slice(frame.start.length, id.length - frame.end.length));
    const lasts = !changing.has(id) && (sides === 2 || (sides === 1 && !mayBeATime));
    return lasts ? test : { ...test, id: `${frame.start}…${frame.end}` };
  };
  return (run) => (changing.size === 0 ? run : { ...run, tests: withUniqueIds(run.tests.map(rename)) });
}

/** The ids that the head lost, in files where it also gained some. Only more runs tell whether those are random. */
export function renamedTests(base: Run, head: Run): TestResult[] {
  const onlyIn = (one: Run, other: Run): TestResult[] => {
    const ids = new Set(other.tests.map(({ id }) => id));
    return one.tests.filter(({ id, status }) => status !== "broken" && !ids.has(id));
  };
  const gaining = new Set(onlyIn(head, base).map(({ file }) => file));
  return onlyIn(base, head).filter(({ file }) => gaining.has(file));
}
