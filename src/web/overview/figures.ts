import type { Verdict } from "../../../gate/schema/finding.ts";
import type { Summary } from "../index/summary.ts";

const DAY_MS = 86_400_000;

export const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

export type Day = { date: string } & Record<Verdict, number>;

/** The UTC days up to `now`, oldest first. */
export function verdictsByDay(tasks: Summary[], now: number, length: number): Day[] {
  const first = Math.floor(now / DAY_MS) - length + 1;
  const days = Array.from({ length }, (_, offset) => {
    return { date: new Date((first + offset) * DAY_MS).toISOString().slice(0, 10), PASS: 0, REJECT: 0, ESCALATE: 0 };
  });
  for (const { at, verdict } of tasks.flatMap((task) => task.verdicts)) {
    const day = days[Math.floor(at / DAY_MS) - first];
    if (day) day[verdict]++;
  }
  return days;
}

/** Percentiles by nearest rank, in milliseconds. Null where no task has a verdict. */
export function timeToVerdict(tasks: Summary[]): { tasks: number; median: number; ninthDecile: number } | null {
  const times = tasks.flatMap((task) => task.millisecondsToVerdict ?? []).sort((one, other) => one - other);
  const [median, ninthDecile] = [0.5, 0.9].map((share) => times[Math.ceil(share * times.length) - 1]);
  return median === undefined || ninthDecile === undefined ? null : { tasks: times.length, median, ninthDecile };
}

export interface Retirement {
  settle: string;
  rules: Set<string>;
  /** The tasks that wait for it, and those of them that wait for nothing else. */
  tasks: number;
  alone: number;
}

/** Open holds by what would settle them, the commonest first. */
export function retirements(tasks: Summary[]): Retirement[] {
  const groups = new Map<string, Retirement>();
  for (const { holds } of tasks) {
    const needs = Map.groupBy(holds, (hold) => hold.settle);
    for (const [settle, alike] of needs) {
      const group = groups.get(settle) ?? { settle, rules: new Set(), tasks: 0, alone: 0 };
      for (const { rule } of alike) group.rules.add(rule);
      groups.set(settle, { ...group, tasks: group.tasks + 1, alone: group.alone + Number(needs.size === 1) });
    }
  }
  return [...groups.values()].sort((one, other) => other.tasks - one.tasks);
}

/** The rules that a person has approved a patch over, the most often overruled first. */
export function overruledRules(tasks: Summary[]): { rule: string; overruled: number; answered: number }[] {
  const answers = tasks.flatMap((task) => task.answers);
  return [...Map.groupBy(answers, (answer) => answer.rule)]
    .map(([rule, own]) => ({ rule, overruled: own.filter((each) => each.isOverruled).length, answered: own.length }))
    .filter(({ overruled }) => overruled > 0)
    .sort((one, other) => other.overruled - one.overruled);
}
