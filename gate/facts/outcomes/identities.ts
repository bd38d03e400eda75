import { LANGUAGES } from "../../languages/index.ts";
import type { Run, TestResult } from "../../schema/evidence.ts";
import type { Submission } from "../../schema/submission.ts";

/** One test as the base's runs and the head's name it. Its two ids differ when it moved. */
export interface Identity {
  atBase: TestResult | undefined;
  atHead: TestResult | undefined;
  /** At head, or at base for a test that is gone. */
  latest: TestResult;
}

function reportedIn(runs: Run[]): Map<string, TestResult> {
  const results = runs.flatMap((run) => (run.trouble ? [] : run.tests));
  return new Map(results.map((result) => [result.id, result]));
}

const PLACES = LANGUAGES.flatMap(({ testRuns }) => testRuns?.placeInTitle ?? []);
const withoutPlace = (title: string): string => PLACES.reduce((rest, place) => rest.replace(place, ""), title);
const lastingTitle = ({ title }: TestResult): string => withoutPlace(title);

/** An untouched file may put a time, a port or a random number in a title. */
const withoutNumbers = ({ id, file }: TestResult): string => `${file} ${id.replace(/\d+/g, "0")}`;

/** Joins the two sides' results: by id, else by the id in a renamed file, else one to one by title. */
export function identitiesBetween(submission: Submission, before: Run[], after: Run[]): Identity[] {
  const [base, head] = [reportedIn(before), reportedIn(after)];
  const newPaths = new Map(submission.changes.map((change) => [change.base?.path, change.path]));
  const successors = new Map<TestResult, TestResult>();
  const unclaimed = new Map(head);
  const join = (old: TestResult, successor: TestResult | undefined): void => {
    if (!successor) return;
    successors.set(old, successor);
    unclaimed.delete(successor.id);
  };
  const unjoined = (): TestResult[] => [...base.values()].filter((old) => !successors.has(old));

  for (const old of unjoined()) join(old, unclaimed.get(old.id));
  for (const old of unjoined()) {
    const path = old.file && newPaths.get(old.file);
    if (old.file && path) join(old, unclaimed.get(old.id.replace(old.file, () => path)));
  }
  const joinBy = (key: (result: TestResult) => string, eligible: (old: TestResult) => boolean): void => {
    const arrivals = Map.groupBy(unclaimed.values(), key);
    for (const old of unjoined().filter(eligible)) join(old, arrivals.get(key(old))?.shift());
  };
  joinBy(lastingTitle, ({ file, id }) => !file || newPaths.has(file) || withoutPlace(id) !== id);
  joinBy(withoutNumbers, ({ file }) => file !== null && !newPaths.has(file));

  return [
    ...[...base.values()].map((old) => ({
      atBase: old,
      atHead: successors.get(old),
      latest: successors.get(old) ?? old,
    })),
    ...[...unclaimed.values()].map((arrival) => ({ atBase: undefined, atHead: arrival, latest: arrival })),
  ];
}
