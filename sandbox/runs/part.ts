import { hash } from "node:crypto";
import { basename, dirname } from "node:path/posix";
import * as z from "zod";
import type { ReachableTests } from "../../gate/schema/evidence.ts";
import { isInside, type TreeView } from "../tree-view.ts";
import type { Project } from "./project.ts";
import type { Tester } from "./tester.ts";

/** Of the budget. The rest is for the installs, the part on both sides, and its retries. */
const WHOLE_SUITES_SHARE = 1 / 4;
/** A machine that was busy, or a suite that has become quicker, must get another try. */
const REMEMBERED_MS = 7 * 24 * 60 * 60_000;

/** A whole suite on a base had not ended after this long. */
export const Overrun = z.object({ milliseconds: z.number(), at: z.number() });
export type Overrun = z.infer<typeof Overrun>;

export interface Reachable extends ReachableTests {
  /** The tree that is compared with the base. */
  tree: string;
  /** The folders of all the projects that run. */
  roots: string[];
}

/**
 * Does `work`, which runs the whole suite on the base and on another tree. If the base's run outlasts its share of
 * the budget, or lately did, `work` is done on the part of the suite that the patch can reach.
 * Only a run on the base can bring that about, so no patch can slow its way out of a test.
 */
export async function withinBudget<Result>(
  tester: Tester,
  reachable: Reachable | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  if (!reachable) return work();
  const { job, project } = tester;
  const share = job.policy.budget.minutes * 60_000 * WHOLE_SUITES_SHARE;
  const key = hash("sha256", JSON.stringify([job.cacheScope([]), project.root, project.runner.usualCommand]));
  const onPart = (files: string[], { milliseconds }: Overrun): Promise<Result> => {
    const why = `The whole suite takes over ${Math.ceil(milliseconds / 1000)} s here, a quarter or more of budget.minutes.`;
    job.progress(`The whole suite is too slow: running the test files that the change can reach (${files.length})`);
    tester.limitTo({ files, why });
    return work();
  };

  const known = await job.overruns.get(key);
  if (known && known.milliseconds >= share && Date.now() - known.at < REMEMBERED_MS) {
    const files = await partOf(tester, reachable);
    if (files) return onPart(files, known);
  }
  const whole = work();
  if (!(await Promise.race([whole.then(() => false), tester.pace.baseOutlasts(share)]))) return whole;
  const files = await partOf(tester, reachable);
  if (!files || !tester.pace.abandon()) return whole;
  await whole;
  const overrun = { milliseconds: share, at: Date.now() };
  await job.overruns.put(key, overrun);
  return onPart(files, overrun);
}

/** Null where the runner cannot be limited to the reachable files, or where that would save too little to start again. */
async function partOf({ job, project }: Tester, reachable: Reachable): Promise<string[] | null> {
  const { root, runner, ecosystems } = project;
  const [base, head] = await Promise.all([job.view(job.base.tree), job.view(reachable.tree)]);
  const inner = reachable.roots.filter((other) => other !== root && isInside(root, other));
  const isOwn = (path: string): boolean =>
    isInside(root, path) && !inner.some((other) => isInside(other, path)) && ecosystems.some(({ owns }) => owns(path));
  const wanted = ((await reachable.files()) ?? []).filter(isOwn);
  if (wanted.length === 0) return null;
  const all = [...base.files.keys()].filter((path) => isOwn(path) && reachable.isTest(path));
  // A test that the whole suite would never find must not pass for one of its own.
  const oldKinds = new Set(all.map(kindOf));
  if (runner.runsAnyFileNamed && !wanted.every((path) => oldKinds.has(kindOf(path)))) return null;
  const [onBase, atHead] = [base, head].map((tree) => limitedTo(project, wanted, tree));
  if (!onBase || !atHead) return null;
  const files = new Set([...onBase, ...atHead]);
  return 2 * all.filter((path) => files.has(path)).length > all.length ? null : [...files].sort();
}

function limitedTo({ runner }: Project, files: string[], tree: TreeView): string[] | null {
  const present = files.filter((path) => tree.files.has(path));
  return present.length > 0 ? (runner.part ?? runner.invocation)(present, tree).files : null;
}

const kindOf = (path: string): string => `${dirname(path)}/${basename(path).replace(/^[^.]*/, "")}`;
