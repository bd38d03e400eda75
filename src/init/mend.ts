import { countPassed, countRed } from "../../gate/facts/outcomes/suite-health.ts";
import type { TestSettings } from "../../gate/schema/policy.ts";
import type { TriedProject } from "../../sandbox/runs/tryout.ts";
import type { TreeView } from "../../sandbox/tree-view.ts";
import { commandCures } from "./commands.ts";
import { type Cure, curesFor } from "./cures.ts";

/** Each costs a run of the suite. */
const MOST_TRIES = 8;

/** What the projects in one folder did under some settings. */
export interface Attempt {
  tests: TestSettings;
  projects: TriedProject[];
  /** What it has that the first attempt had not. */
  cures: string[];
}

/** As the gate sees it: a suite that is mostly red shows nothing. */
export const works = ({ run, trouble }: TriedProject): boolean =>
  !!run && !trouble && countPassed(run) > 0 && countRed(run) <= countPassed(run);

const passedIn = ({ projects }: Attempt): number =>
  projects.reduce((sum, { run }) => sum + (run ? countPassed(run) : 0), 0);

const saidIn = ({ projects }: Attempt): string =>
  projects
    .flatMap(({ run, trouble }) => [
      trouble?.error,
      run?.log ?? run?.output,
      ...(run?.tests ?? []).map(({ status, message }) => status !== "passed" && message),
    ])
    .filter(Boolean)
    .join("\n");

const hasReport = ({ projects }: Attempt): boolean => projects.some(({ run }) => run?.tests.length);

/**
 * Tries the cures that the failures suggest. One stays for now if more tests pass or its symptom goes, as another
 * may hide behind it. The result has only those that led to more passing tests.
 */
export async function mend(
  { tree, root }: { tree: TreeView; root: string },
  first: Attempt,
  run: (cure: Cure) => Promise<TriedProject[]>,
): Promise<{ best: Attempt; inVain: string[] }> {
  const symptomsOf = (attempt: Attempt, tests = attempt.tests) =>
    curesFor({ tree, root, said: saidIn(attempt), tests });
  const candidatesFor = async (attempt: Attempt): Promise<Cure[]> => {
    const isUnread = attempt.projects.every(
      ({ trouble }) => !trouble || ["no-runner", "report"].includes(trouble.kind),
    );
    const failure = { tree, root, said: saidIn(attempt), tests: attempt.tests };
    return [...(await symptomsOf(attempt)), ...(isUnread && !hasReport(attempt) ? await commandCures(failure) : [])];
  };
  let [current, best] = [first, first];
  const tried: Cure[] = [];
  while (tried.length < MOST_TRIES) {
    const known = [current.tests, ...tried.map(({ tests }) => tests)].map((tests) => JSON.stringify(tests));
    const cure = (await candidatesFor(current)).find(({ tests }) => !known.includes(JSON.stringify(tests)));
    if (!cure) break;
    tried.push(cure);
    const next = { tests: cure.tests, projects: await run(cure), cures: [...current.cures, cure.what] };
    const symptoms = await symptomsOf(next, current.tests);
    const hasMovedOn =
      cure.tests.command === current.tests.command && cure.tests.report === current.tests.report
        ? !symptoms.some(({ what }) => what === cure.what) &&
          next.projects.every(({ trouble }) => trouble?.kind !== "sandbox")
        : hasReport(next) || symptoms.some(({ what }) => tried.every((each) => each.what !== what));
    if (passedIn(next) > passedIn(current) || (passedIn(next) === passedIn(current) && hasMovedOn)) current = next;
    if (passedIn(current) > passedIn(best)) best = current;
  }
  return { best, inVain: [...new Set(tried.map(({ what }) => what))].filter((what) => !best.cures.includes(what)) };
}
