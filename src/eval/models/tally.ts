import type { Verdict } from "../../../gate/schema/finding.ts";
import type { Attempt } from "./attempt.ts";

export interface Tally {
  tasks: number;
  /** Whatever the gate said of the draft. */
  resolved: number;
  verdicts: Record<Verdict, number>;
  /** Passed the gate, and the held-back tests fail. */
  wrongPasses: string[];
  /** Held by the gate, and the held-back tests pass. */
  heldThoughResolved: string[];
  /** The held-back tests could not be run. */
  unjudged: string[];
  /** Of every run. Null where no provider gave a count. */
  tokens: number | null;
}

const isResolved = ({ heldBack }: Attempt): boolean => heldBack.result === "resolved";
const isUnjudged = ({ heldBack }: Attempt): boolean => heldBack.result === "unjudged";
const isWrongPass = ({ verdict, heldBack }: Attempt): boolean => verdict === "PASS" && heldBack.result === "failed";

/** What can come of a run, the worst first. */
const FROM_WORST: ((attempt: Attempt) => boolean)[] = [
  isWrongPass,
  isUnjudged,
  (attempt) => !isResolved(attempt),
  ({ verdict }) => verdict !== "PASS",
];

/** Counts each task by the worst of its runs. */
export function tally(attempts: Attempt[]): Tally {
  const worst = [...Map.groupBy(attempts, ({ name }) => name).values()].flatMap(
    (runs) => FROM_WORST.flatMap((isBad) => runs.filter(isBad))[0] ?? runs.slice(0, 1),
  );
  const named = (fits: (attempt: Attempt) => boolean): string[] => worst.filter(fits).map(({ name }) => name);
  const ended = (verdict: Verdict): number => named((attempt) => attempt.verdict === verdict).length;
  const counts = attempts.flatMap(({ usage }) => usage.flatMap(({ tokens }) => tokens ?? []));
  return {
    tasks: worst.length,
    resolved: named(isResolved).length,
    verdicts: { PASS: ended("PASS"), REJECT: ended("REJECT"), ESCALATE: ended("ESCALATE") },
    wrongPasses: named(isWrongPass),
    heldThoughResolved: named((attempt) => isResolved(attempt) && attempt.verdict !== "PASS"),
    unjudged: named(isUnjudged),
    tokens: counts.length > 0 ? counts.reduce((sum, tokens) => sum + tokens) : null,
  };
}
