import { POLICY_PATH, Policy } from "../../gate/schema/policy.ts";
import type { Repository } from "../../sandbox/git/repository.ts";

/** The policy as a base has it. A patch's own policy file is never read. */
export async function policyAt(repository: Repository, tree: string): Promise<Policy> {
  const text = await repository.readFile(tree, POLICY_PATH);
  return text === null ? Policy.parse({}) : (await import("../../gate/policy/parse.ts")).parsePolicy(text);
}
