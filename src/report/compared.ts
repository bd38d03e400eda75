import type { Given, PolicyNotes } from "../trail/events.ts";
import { count } from "./wording.ts";

export type Compared = NonNullable<Given["compared"]>;

const short = (commit: string): string => commit.slice(0, 9);

/** A line for each thing that is worth saying of the policy. */
export const describePolicy = ({ tried, hints = [] }: PolicyNotes = {}): string[] => [
  ...(tried === undefined ? [] : [`Used the policy in ${tried}, in place of the committed one.`]),
  ...hints.map((hint) => `Hint: ${hint}`),
];

/** Says what a local check judged, and against what. */
export function describeCompared({ base, head, policy }: Compared): string {
  const at = head.branch ? `${head.branch} at ${short(head.commit)}` : short(head.commit);
  const changes =
    head.uncommitted > 0 ? `uncommitted changes in ${count(head.uncommitted, "file")}` : "nothing uncommitted";
  const subject = head.workTree ? `the work tree (${at}, with ${changes})` : `the commit ${short(head.commit)}`;
  const behind = base.behind > 0 ? ` The branch is ${count(base.behind, "commit")} behind ${base.name}.` : "";
  const judged = `Judged ${subject} against ${base.name} at ${short(base.commit)}.${behind}`;
  return [judged, ...describePolicy(policy)].join("\n");
}
