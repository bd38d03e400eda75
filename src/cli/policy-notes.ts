import type { LocalRepository } from "../../sandbox/git/local.ts";
import type { Repository } from "../../sandbox/git/repository.ts";
import { type PolicySearch, policyHints } from "../local/policy-hints.ts";
import type { PolicyNotes } from "../trail/events.ts";

/** The `policy` of a result, where there is anything to say of it. Whoever names a file needs no hint. */
export async function policyNotes(
  local: LocalRepository,
  repository: Repository,
  search: PolicySearch,
  tried: string | undefined,
): Promise<{ policy?: PolicyNotes }> {
  if (tried !== undefined) return { policy: { tried } };
  const hints = await policyHints(local, repository, search);
  return hints.length > 0 ? { policy: { hints } } : {};
}
