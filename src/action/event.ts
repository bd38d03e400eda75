import * as z from "zod";
import { InputError } from "../../gate/schema/errors.ts";

/** What a workflow was started for. */
export interface Subject {
  /** The full name of the branch that the patch is for. */
  baseRef: string;
  headCommit: string;
  branch: string;
  description: string;
}

const Commit = z.string().regex(/^[0-9a-f]{40}$/);

const Event = z.object({
  pull_request: z
    .object({
      title: z.string(),
      body: z.string().nullish(),
      base: z.object({ ref: z.string() }),
      head: z.object({ ref: z.string(), sha: Commit }),
    })
    .optional(),
  merge_group: z.object({ base_ref: z.string(), head_sha: Commit }).optional(),
});

export function subjectOf(event: unknown): Subject {
  const { pull_request: pull, merge_group: group } = Event.parse(event);
  if (group) return { baseRef: group.base_ref, headCommit: group.head_sha, branch: "merge-group", description: "" };
  if (!pull) throw new InputError("this action runs on pull_request, pull_request_target or merge_group");
  return {
    baseRef: `refs/heads/${pull.base.ref}`,
    headCommit: pull.head.sha,
    branch: pull.head.ref,
    description: `${pull.title}\n\n${pull.body ?? ""}`,
  };
}
