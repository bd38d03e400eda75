import { InputError, messageOf } from "../../../gate/schema/errors.ts";
import { firstRun } from "../../../gate/schema/runs.ts";
import { records } from "../../../sandbox/git/command.ts";
import type { Repository } from "../../../sandbox/git/repository.ts";
import type { JobRequest } from "../../../sandbox/job.ts";
import type { Sandbox } from "../../../sandbox/sandbox.ts";
import type { Instance } from "./instances.ts";
import { notPassing } from "./test-names.ts";

export type HeldBack =
  { result: "resolved" | "no-draft" } | { result: "failed"; failing: string[] } | { result: "unjudged"; error: string };

/** The base with the held-back tests in it. */
export function treeWithTests(repository: Repository, baseTree: string, instance: Instance): Promise<string> {
  const patch = Buffer.from(instance.test_patch.replace(/(?<=[^\n])$/, "\n"));
  return repository.applyPatch(baseTree, patch).catch((error: unknown) => {
    throw new InputError(`The test_patch does not apply: ${messageOf(error)}`);
  });
}

/** Runs a draft against the task's own tests. Their files replace the draft's, as they do in SWE-bench. */
export async function judge(
  sandbox: Sandbox,
  job: JobRequest,
  instance: Instance,
  draftTree: string,
): Promise<HeldBack> {
  const { repository, base } = job;
  const withTests = await treeWithTests(repository, base.tree, instance);
  const changedIn = async (tree: string): Promise<string[]> =>
    records(await repository.git(["diff-tree", "-r", "-z", "--name-only", base.tree, tree]));
  const take = await changedIn(withTests);
  const tree = await repository.mixTree(withTests, draftTree, { start: "head", take, write: {}, files: null });
  const head = { tree, commit: await repository.commitTree(tree, base.commit, "Held-back tests") };
  const plan = { paths: await changedIn(tree), changedTests: [], runs: [] };
  const { suites, trouble } = await sandbox.gatherEvidence({ ...job, head, plan });

  if (suites.some(({ canary }) => canary === "reported-passing")) {
    return { result: "unjudged", error: "The run reports a failing test as passing." };
  }
  const wholeRuns = suites.flatMap((suite) => firstRun(suite, "head") ?? []);
  const results = wholeRuns.flatMap(({ tests }) => tests);
  const failing = notPassing([...instance.FAIL_TO_PASS, ...instance.PASS_TO_PASS], results);
  if (failing.length === 0) return { result: "resolved" };
  const cause = trouble ?? [...suites, ...wholeRuns].find((each) => each.trouble)?.trouble;
  if (cause || results.length === 0) return { result: "unjudged", error: cause?.error ?? "No test ran." };
  return { result: "failed", failing };
}
