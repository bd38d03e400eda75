import type { Missing } from "../../gate/schema/evidence.ts";
import { globMatcher } from "../../gate/schema/globs.ts";
import { POLICY_PATH } from "../../gate/schema/policy.ts";
import type { Job } from "../job.ts";
import { TroubleError } from "../trouble.ts";

const UNLESS_UNUSED = `If no test reads it, give its path \`tests: none\` under \`paths\` in ${POLICY_PATH}.`;

/** What a tree's checkout lacks. Tests that were never collected leave no trace, so only the policy can excuse a gap. */
export async function missingIn({ clones, policy }: Job, tree: string): Promise<Missing[]> {
  const entries = policy.paths.flatMap(({ match, tests }) => (tests ? [{ matches: globMatcher(match), tests }] : []));
  return (await clones.missingIn(tree))
    .filter(({ path }) => entries.findLast(({ matches }) => matches(path))?.tests !== "none")
    .map((missing) => ({ ...missing, remedy: `${missing.remedy} ${UNLESS_UNUSED}` }));
}

/** Where only the patch's side lacks something, every difference between the sides could be the lack's. */
export async function requireNoNewGap(job: Job, tree: string, onBase: Missing[]): Promise<void> {
  const known = new Set(onBase.map(({ path }) => path));
  const gap = (await missingIn(job, tree)).find(({ path }) => !known.has(path));
  if (gap) throw new TroubleError({ kind: "sandbox", error: `${gap.path}: ${gap.error}`, remedy: gap.remedy });
}
