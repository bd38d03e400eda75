import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { POLICY_PATHS } from "../../../gate/policy/file.ts";
import { readSettingsFile } from "../../../gate/policy/settings-file.ts";
import { InputError, messageOf } from "../../../gate/schema/errors.ts";
import { POLICY_PATH } from "../../../gate/schema/policy.ts";
import { supplyPatch } from "../../../sandbox/git/partial-clone.ts";
import { explore, policyText } from "../../init/explore.ts";
import type { Settings } from "../../init/settings.ts";
import { summaryOf } from "../../init/summary.ts";
import { initText } from "../../init/text.ts";
import { policyFileAt, policyFrom, readTriedPolicy } from "../../local/policy.ts";
import { withRepository } from "../../local/with-repository.ts";
import { interruptible } from "../interruptible.ts";
import { localSandbox } from "../local-sandbox.ts";
import type { PatchOptions } from "../options.ts";
import { policyNotes } from "../policy-notes.ts";
import { printProgress } from "../print.ts";
import { EXIT, type Result } from "../result.ts";

export const init = (options: PatchOptions & { write?: boolean }): Promise<Result> =>
  withRepository(options.repo, async (local, repository) => {
    const { workTree } = local;
    if (options.write && !workTree) throw new InputError("a bare repository has no work tree to --write to");
    const revision = options.base ?? (await local.defaultBranch().catch(() => "HEAD"));
    const base = { name: revision.replace(/^refs\/(heads|remotes)\//, ""), commit: await local.commitOf(revision) };
    await supplyPatch(local, repository, base.commit);
    const file = (await readTriedPolicy(options.policy)) ?? (await policyFileAt(repository, base.commit));
    await policyFrom(file);
    // It has just been found valid.
    const given = (file ? readSettingsFile(file).settings : {}) as Settings;
    const sandbox = localSandbox(options);
    const trouble = await sandbox.selfTest();
    if (trouble) throw new InputError(`${trouble.error} ${trouble.remedy}`);

    const request = { repository, base: await repository.resolve(base.commit) };
    const explored = await interruptible((signal) => explore(sandbox, { ...request, signal }, given, printProgress));
    const policy = explored.settings === given ? null : policyText(explored.settings);
    const notes = await policyNotes(local, repository, { base }, options.policy);
    const found = {
      ...summaryOf(explored),
      base,
      existing: file?.source ?? null,
      policy,
      hints: notes.policy?.hints ?? [],
    };
    const place = (path: string): string => relative(".", join(workTree ?? "", path));
    const isTaken = POLICY_PATHS.some((path) => path === file?.source || (workTree && existsSync(place(path))));
    const { written = null, error } =
      options.write && policy && !isTaken ? await write(place(POLICY_PATH), policy) : {};
    return {
      json: { ...found, written },
      text: () => initText({ ...found, written, isTaken }),
      exitCode: error ? EXIT.noResult : found.ok ? EXIT.PASS : EXIT.ESCALATE,
      error,
    };
  });

async function write(written: string, text: string): Promise<{ written?: string; error?: string }> {
  try {
    await mkdir(dirname(written), { recursive: true });
    await writeFile(written, text, { flag: "wx" });
    return { written };
  } catch (error) {
    return { error: `cannot write ${written}: ${messageOf(error)}` };
  }
}
