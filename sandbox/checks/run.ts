import { hash } from "node:crypto";
import type { Check, CheckRun } from "../../gate/schema/checks.ts";
import { messageOf } from "../../gate/schema/errors.ts";
import { POLICY_PATH } from "../../gate/schema/policy.ts";
import type { Toolchain } from "../ecosystems/ecosystem.ts";
import { outputOf } from "../runs/output.ts";
import type { Tester } from "../runs/tester.ts";
import { endOf, troubleOf } from "../trouble.ts";
import type { Checker, CheckInvocation } from "./checker.ts";
import { findCheckers } from "./find.ts";

export interface CheckedTrees {
  changed: string[];
  head: string;
  /** Head without the suppressions that the patch adds. */
  lifted: string | undefined;
}

const NOT_RUN: CheckRun = { exitCode: null, diagnostics: [], trouble: null, milliseconds: 0, cached: false };

/** Runs a project's checks at head, and on the base only those that have something to say. */
export async function runChecks(tester: Tester, { changed, head, lifted }: CheckedTrees): Promise<Check[]> {
  const { job, project } = tester;
  const site = { base: await job.view(job.base.tree), root: project.root, changed };
  const checks = (await findCheckers(project, site)).map(async (checker): Promise<Check[]> => {
    const runOn = (tree: string) => run(tester, checker, tree);
    const [atHead, unsuppressed] = await Promise.all([runOn(head), lifted ? runOn(lifted) : null]);
    if (!atHead) return [];
    const isClean = atHead.exitCode === 0 && atHead.diagnostics.length === 0;
    const base = isClean ? null : ((await runOn(job.base.tree)) ?? { ...NOT_RUN, exitCode: 0 });
    const { name, kind, origin, command } = checker;
    const others = { ...(base && { base }), ...(unsuppressed && { lifted: unsuppressed }) };
    return [{ name, root: project.root, kind, origin, command, head: atHead, ...others }];
  });
  return (await Promise.all(checks)).flat();
}

/** Null where the tree gives the checker nothing to do. Only the base's result outlives the job. */
async function run(tester: Tester, checker: Checker, tree: string): Promise<CheckRun | null> {
  const { job } = tester;
  try {
    const invocation = await checker.invocation(await job.view(tree));
    if (!invocation) return null;
    const [brought = []] = await Promise.all([checker.toolchains?.(job), tester.installed(tree)]);
    const parts = [checker.name, invocation.command, job.cacheScope(brought)];
    const key = tree === job.base.tree && hash("sha256", JSON.stringify([await tester.baseKey(), parts]));
    const cached = key && (await job.checkCache.get(key));
    if (cached) return { ...cached, cached: true };
    const fresh = await job.inTurn(() => carryOut(tester, checker, { ...invocation, brought }, tree));
    if (key && !fresh.trouble) await job.checkCache.put(key, fresh);
    return fresh;
  } catch (cause) {
    const { error, remedy } = troubleOf(cause);
    return { ...NOT_RUN, trouble: { error, remedy } };
  }
}

async function carryOut(
  tester: Tester,
  { name }: Checker,
  { command, read, brought }: CheckInvocation & { brought: Toolchain[] },
  tree: string,
): Promise<CheckRun> {
  const { job, project } = tester;
  job.signal?.throwIfAborted();
  await using workspace = await tester.workspaceWith(tree);
  const started = Date.now();
  const finished = await job.jail.run(workspace, {
    script: command,
    directory: project.root,
    toolchains: [...project.toolchains, ...brought],
    time: job.timeLimit(`The run of ${name}`, project.timeout),
    signal: job.signal,
  });
  const { exitCode, trouble } = finished;
  const output = exitCode === 0 ? {} : { output: endOf(finished.output) };
  const ended = { ...NOT_RUN, exitCode, milliseconds: Date.now() - started, ...output };
  if (trouble) return { ...ended, trouble: { error: trouble.error, remedy: trouble.remedy } };
  try {
    const left = outputOf(finished, workspace, job.jail.placesOf(workspace), project.root);
    return { ...ended, diagnostics: await read(left) };
  } catch (cause) {
    const error = `${messageOf(cause).slice(0, 500)} It ended with exit code ${exitCode}:\n${endOf(finished.output, 2000)}`;
    const remedy = `Give a working command as \`checks.${name}\` in ${POLICY_PATH}, or set that to \`off\`.`;
    return { ...ended, trouble: { error, remedy } };
  }
}
