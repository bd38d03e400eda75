import { decide } from "../../gate/decide.ts";
import type { Purpose } from "../../gate/schema/evidence.ts";
import type { Submission } from "../../gate/schema/submission.ts";
import type { Gathered } from "./gather.ts";

export interface Retirement {
  by: string;
  /** Controls that pass with it, and are held without it. */
  holds: number;
  /** Defects of which the same is true. */
  wrongPasses: string[];
}

/** Takes something out of a submission, or gives null where it has none. */
type Withdrawal = (submission: Submission) => Partial<Submission> | null;

const isAllowLine = (line: string): boolean => line.startsWith("Allow:");

const keepingLines =
  (keep: (line: string) => boolean): Withdrawal =>
  ({ task }) => {
    const kept = (text: string): string => text.split("\n").filter(keep).join("\n");
    return task && { task: { ...task, title: kept(task.title), body: kept(task.body) } };
  };

const withoutRuns =
  (purpose: Purpose): Withdrawal =>
  ({ evidence }) =>
    evidence?.suites.length
      ? {
          evidence: {
            ...evidence,
            suites: evidence.suites.map((suite) => ({
              ...suite,
              runs: suite.runs.filter((run) => run.purpose !== purpose),
            })),
          },
        }
      : null;

const WITHDRAWALS: Record<string, Withdrawal> = {
  "an Allow: line": keepingLines((line) => !isAllowLine(line)),
  "what the task states": keepingLines(isAllowLine),
  "a rule that the policy relaxes": ({ policy }) => ({
    policy: { ...policy, rules: {}, paths: policy.paths.map((entry) => ({ ...entry, rules: {} })) },
  }),
  "typed claims": ({ claims }) => (claims.length > 0 ? { claims: [] } : null),
  "the runs at head": withoutRuns("head"),
  "base tests on head code": withoutRuns("base-tests-on-head"),
  "head tests on base code": withoutRuns("head-tests-on-base"),
  "runs without one file's change": withoutRuns("without"),
};

/** Decides each passing case again without each waiver and each piece of evidence. */
export function retirementsAmong(passing: Gathered[]): Retirement[] {
  return Object.entries(WITHDRAWALS).map(([by, withdraw]) => {
    const owed = passing.filter(({ submission }) => {
      const less = withdraw(submission);
      return less && decide({ ...submission, ...less }).verdict !== "PASS";
    });
    const wrongPasses = owed.filter(({ rule }) => rule).map(({ name }) => name);
    return { by, holds: owed.length - wrongPasses.length, wrongPasses };
  });
}
