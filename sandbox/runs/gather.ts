import type { Evidence, Missing, Mix, RunPlan, Suite, Trouble } from "../../gate/schema/evidence.ts";
import type { Revision, Target } from "../../gate/schema/patch.ts";
import type { Job } from "../job.ts";
import { remember } from "../remember.ts";
import { troubleOf } from "../trouble.ts";
import { excuseOf, ranAnyTest, withoutTestsOf } from "./dependents.ts";
import { type Due, survey } from "./due.ts";
import { testMerge } from "./merge.ts";
import { missingIn, requireNoNewGap } from "./missing.ts";
import { runSuite } from "./suite.ts";
import { Tester } from "./tester.ts";

export interface Patch {
  head: Revision;
  target?: Target;
  plan: RunPlan;
}

export async function gather(job: Job, { head, target, plan }: Patch): Promise<Evidence> {
  const [baseTree, headTree] = [job.base.tree, head.tree];
  job.clones.know(head);
  const mixes = [plan.baseTestsOnHead, plan.headTestsOnBase, ...plan.without.map(({ mix }) => mix)];
  const named = mixes.flatMap((mix) => mix?.files ?? []);
  const { due, exempt } = await survey(job, headTree, [...plan.paths, ...plan.changedTests], named);
  const missing: Missing[] = due.length > 0 ? await missingIn(job, baseTree) : [];
  if (due.length > 0) await requireNoNewGap(job, headTree, missing);

  const mixedTrees = new Map<Mix, Promise<string>>();
  const treeOf = (mix: Mix) => remember(mixedTrees, mix, () => job.repository.mixTree(baseTree, headTree, mix));
  const run = async ({ found, covers }: Due): Promise<Suite> => {
    if ("trouble" in found) return unrunSuite(found.root, "unknown", found.trouble);
    job.progress(`Running ${found.runner.name}${found.root === "." ? "" : ` in ${found.root}`}`);
    return runSuite(new Tester(job, found), { plan, headTree, covers, treeOf }).catch((error) =>
      unrunSuite(found.root, found.runner.name, troubleOf(error)),
    );
  };
  const [ran, merge] = await Promise.all([
    Promise.all(due.map(async (project) => ({ project, suite: await run(project) }))),
    target?.behind ? testMerge(job, head, target, plan.paths) : undefined,
  ]);

  const counted: typeof ran = [];
  const passedOver: Evidence["passedOver"] = [];
  for (const { project, suite: whole } of ran) {
    const suite = project.reason === "own" ? whole : withoutFilesOf(counted, whole);
    const error = excuseOf(project, suite.trouble, suite.base[0]);
    const hasTests = suite.trouble !== null || ranAnyTest(suite.base[0]) || ranAnyTest(suite.head[0]);
    if (error) passedOver.push({ root: suite.root, error });
    else if (project.reason === "own" || hasTests) counted.push({ project, suite });
  }
  const isCovered = (path: string): boolean =>
    exempt.includes(path) || counted.some(({ project }) => project.covers(path));
  return {
    baseTree,
    headTree,
    suites: counted.map(({ suite }) => (missing.length > 0 ? { ...suite, missing } : suite)),
    uncovered: plan.paths.filter((path) => !isCovered(path)),
    exempt: plan.paths.filter((path) => exempt.includes(path)),
    ...(passedOver.length > 0 && { passedOver }),
    ...(merge && { merge }),
    trouble: null,
  };
}

function unrunSuite(root: string, runner: string, trouble: Trouble): Suite {
  const noRuns = { base: [], head: [], baseTestsOnHead: [], headTestsOnBase: [], without: [] };
  return { root, runner, ...noRuns, canary: "not-planted", trouble };
}

/** An outer runner often finds an inner project's tests too. Each is counted once, where it belongs. */
function withoutFilesOf(nearer: { suite: Suite }[], suite: Suite): Suite {
  const trim = withoutTestsOf(nearer.flatMap(({ suite: { base, head } }) => [base[0], head[0]]));
  const { base, head, baseTestsOnHead, headTestsOnBase, without } = suite;
  return {
    ...suite,
    base: base.map(trim),
    head: head.map(trim),
    baseTestsOnHead: baseTestsOnHead.map(trim),
    headTestsOnBase: headTestsOnBase.map(trim),
    without: without.map(({ path, run }) => ({ path, run: trim(run) })),
  };
}
