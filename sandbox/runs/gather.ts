import type { Evidence, Mix, RunPlan, Suite, Trouble } from "../../gate/schema/evidence.ts";
import type { Job } from "../job.ts";
import { remember } from "../remember.ts";
import { troubleOf } from "../trouble.ts";
import { Coverage, type Found } from "./coverage.ts";
import { runSuite } from "./suite.ts";
import { Tester } from "./tester.ts";

export async function gather(job: Job, headTree: string, plan: RunPlan): Promise<Evidence> {
  const baseTree = job.base.tree;
  const mixes = [plan.baseTestsOnHead, plan.headTestsOnBase, ...plan.without.map(({ mix }) => mix)];
  const named = new Set([...plan.paths, ...plan.changedTests, ...mixes.flatMap((mix) => mix?.files ?? [])]);
  const coverage = new Coverage(await job.view(baseTree), job.policy, job.jail.settings.env, [...named]);
  const cover = new Map(await Promise.all([...named].map(async (path) => [path, await coverage.of(path)] as const)));
  const suitesOf = (path: string): Found[] => [cover.get(path) ?? []].flat().filter((found) => found !== "exempt");

  const mixedTrees = new Map<Mix, Promise<string>>();
  const treeOf = (mix: Mix) => remember(mixedTrees, mix, () => job.repository.mixTree(baseTree, headTree, mix));
  const run = async (found: Found): Promise<Suite> => {
    if ("trouble" in found) return unrunSuite(found.root, "unknown", found.trouble);
    job.progress(`Running ${found.runner.name}${found.root === "." ? "" : ` in ${found.root}`}`);
    const covers = (path: string): boolean => suitesOf(path).includes(found);
    return runSuite(new Tester(job, found), { plan, headTree, covers, treeOf }).catch((error) =>
      unrunSuite(found.root, found.runner.name, troubleOf(error)),
    );
  };

  const exempt = plan.paths.filter((path) => cover.get(path) === "exempt");
  const uncovered = plan.paths.filter((path) => cover.get(path) !== "exempt" && suitesOf(path).length === 0);
  const suites = await Promise.all([...new Set([...plan.paths, ...plan.changedTests].flatMap(suitesOf))].map(run));
  return { baseTree, headTree, suites, uncovered, exempt, trouble: null };
}

function unrunSuite(root: string, runner: string, trouble: Trouble): Suite {
  const noRuns = { base: [], head: [], baseTestsOnHead: [], headTestsOnBase: [], without: [] };
  return { root, runner, ...noRuns, canary: "not-planted", trouble };
}
