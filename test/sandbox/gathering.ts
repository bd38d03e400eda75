import { onTestFinished } from "vitest";
import { Policy } from "../../gate/schema/policy.ts";
import { runsOf } from "../../gate/schema/runs.ts";
import { Repository } from "../../sandbox/git/repository.ts";
import { STILL_RUNNING } from "../../sandbox/progress.ts";
import { Runtimes } from "../../sandbox/runtimes/runtimes.ts";
import { RuntimeStore } from "../../sandbox/runtimes/store.ts";
import { Sandbox } from "../../sandbox/sandbox.ts";
import { sampleRepository, scratchFolder } from "../support/repository.ts";

export const manifest = (fields = {}) =>
  JSON.stringify({ name: "sample", version: "1.0.0", type: "module", scripts: { test: "node --test" }, ...fields });

export const nodeTests = (body) =>
  `import { describe, test } from "node:test";\nimport assert from "node:assert/strict";\n${body}\n`;

export const statuses = (run) => Object.fromEntries(run.tests.map(({ id, status }) => [id, status]));

export const runtimes = (env = process.env, cache = scratchFolder()) =>
  new Runtimes({ store: new RuntimeStore(cache), env, progress() {} });

/** A suite with a list of runs for each purpose. */
export const byPurpose = (suite) => ({
  ...suite,
  base: runsOf(suite, "base"),
  head: runsOf(suite, "head"),
  baseTestsOnHead: runsOf(suite, "base-tests-on-head"),
  headTestsOnBase: runsOf(suite, "head-tests-on-base"),
});

/** A repository with `files` as its base, and a sandbox with an empty cache. */
export async function sandboxed(
  files,
  { policy = {}, env = {}, isolate = true, cacheDirectory = scratchFolder(), name = "sample/project" } = {},
) {
  const sample = sampleRepository(files);
  const repository = await Repository.overLocal(sample.path, name);
  onTestFinished(() => repository.close());
  const base = await repository.resolve(sample.git("rev-parse", "HEAD"));
  const progress = [];
  const onProgress = (text) => text.startsWith(STILL_RUNNING) || progress.push(text);
  const sandbox = new Sandbox({ cacheDirectory, isolate, onProgress, env: { ...process.env, ...env } });
  const request = { repository, base, policy: Policy.parse(policy) };

  /** The evidence for one change to the base. Changed files with "test" in their paths are the changed tests. */
  const gather = async (change, { plan = {}, signal, onMain } = {}) => {
    sample.git("checkout", "-q", "--detach", base.commit);
    const target = onMain && (await repository.target("main", sample.commit(onMain), base.commit));
    sample.git("checkout", "-q", "--detach", base.commit);
    const head = await repository.resolve(sample.commit(change));
    const paths = Object.keys(change);
    const changedTests = paths.filter((path) => /test/i.test(path) && change[path] !== null);
    const mix = { start: "base", take: changedTests, write: {}, files: changedTests };
    const runs = changedTests.length > 0 ? [{ purpose: "head-tests-on-base", mix }] : [];
    const whole = { paths, changedTests, runs, ...plan };
    return sandbox.gatherEvidence({ ...request, head, target, plan: whole, signal });
  };
  const suite = async (change, options) => {
    const evidence = await gather(change, options);
    if (evidence.trouble) throw new Error(evidence.trouble.error);
    return byPurpose(evidence.suites[0]);
  };
  const workbench = async () => {
    const opened = await sandbox.openWorkbench({ ...request, startTree: base.tree });
    onTestFinished(() => opened.close());
    return opened;
  };
  return { sandbox, repository, base, cacheDirectory, progress, gather, suite, workbench };
}
