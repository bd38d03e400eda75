import { issuePermit } from "../../gate/kernel/permit.ts";
import { Submission } from "../../gate/schema/submission.ts";
import { restoreDraft } from "./restore-draft.ts";
import type { Step } from "./step.ts";

/** The kernel decides again from the stored submission, so no routing fault can publish without it. */
export const publishStep: Step = async ({ trail, door, onProgress }, { state, repository }) => {
  if (!state.decided) throw new Error("the draft has no decision");
  const permit = issuePermit(await trail.getJson(state.decided.submission, Submission), state.approval ?? undefined);
  await restoreDraft(trail, repository, state);
  onProgress?.("Publishing");
  return { type: "published", publication: await door.publish(permit, state, repository) };
};
