import { parseClaims } from "../../gate/claims/parse.ts";
import { InputError } from "../../gate/schema/errors.ts";
import { LIMITS } from "../../gate/schema/limits.ts";
import type { LocalRepository } from "../../sandbox/git/local.ts";
import type { Repository } from "../../sandbox/git/repository.ts";
import type { Proposal } from "../assess/snapshot.ts";
import { readTask, readText } from "./input-files.ts";
import { policyAt } from "./local-policy.ts";
import type { PatchOptions } from "./options.ts";

export const LOCAL_USER = process.env.USER || process.env.LOGNAME || "the local user";

/** What `check` and `scan` were pointed at. All bad input is refused here, before anything is logged. */
export async function readLocalPatch(
  local: LocalRepository,
  repository: Repository,
  options: PatchOptions,
): Promise<{ baseTip: string; proposal: Proposal }> {
  const baseName = options.base ?? (await local.defaultBranch());
  const [{ base: baseTip, head: headCommit, branch }, task, description, claims] = await Promise.all([
    local.endsOf(baseName, options.head),
    options.task === undefined ? null : readTask(options.task, LOCAL_USER),
    options.description === undefined ? "" : readText(options.description, "description"),
    options.claims === undefined ? [] : readText(options.claims, "claims", LIMITS.diffBytes).then(parseClaims),
  ]);
  const [base, head, policy] = await Promise.all([
    repository.mergeBase(baseTip, headCommit).then((commit) => repository.resolve(commit)),
    repository.resolve(headCommit),
    policyAt(repository, baseTip),
  ]);
  const name = baseName.replace(/^refs\/(heads|remotes)\//, "");
  if (base.tree === head.tree) {
    throw new InputError(
      `the diff is empty: ${options.head} has no committed changes against ${name} (commit your work, or name another --base)`,
    );
  }
  const target = await repository.target(name, baseTip, base.commit);
  const author = { kind: "other", name: LOCAL_USER, outsider: false } as const;
  return {
    baseTip,
    proposal: { base, head, target, branch, line: branch ?? head.commit, author, task, description, claims, policy },
  };
}
