import { POLICY_PATHS, policyFileAmong } from "../../gate/policy/file.ts";
import { Policy } from "../../gate/schema/policy.ts";
import type { Repository } from "../../sandbox/git/repository.ts";
import { readText } from "./input-files.ts";

/** The policy as a base has it. A patch's own policy file is never read. */
export async function policyAt(repository: Repository, tree: string): Promise<Policy> {
  const entries = (await repository.listFiles(tree)).filter(({ path }) => POLICY_PATHS.includes(path));
  const blobs = await repository.readBlobs(entries.map(({ blob }) => blob));
  const file = policyFileAmong(new Map(entries.map(({ path, blob }) => [path, blobs.get(blob) ?? null])));
  const source = process.env.ASSAY_ORGANISATION_POLICY;
  if (file === null && !source) return Policy.parse({});
  const { parsePolicy } = await import("../../gate/parse-policy.ts");
  return parsePolicy(file, source ? { source, text: await readText(source, "organisation's policy") } : undefined);
}
