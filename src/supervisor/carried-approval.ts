import { wholeDigestOf } from "../../gate/kernel/digest.ts";
import type { EventOf } from "../trail/events.ts";
import { readSubmission } from "../trail/stored-submission.ts";
import type { Trail } from "../trail/trail.ts";
import { foldTask, type TaskState } from "./state.ts";

/** An earlier approval of exactly the patch and findings that a task is now held for. */
export async function carriedApproval(trail: Trail, state: TaskState): Promise<EventOf<"approval-carried"> | null> {
  const { opening, status, interruption, decided } = state;
  const approvals = opening.place.kind === "pull-request" ? opening.place.approvals : [];
  if (approvals.length === 0 || status !== "held" || interruption || !decided) return null;
  // Worked out afresh: a logged digest is short, and may be of another release's making.
  const digestOf = async (event: EventOf<"decided">): Promise<string> =>
    wholeDigestOf(await readSubmission(trail, event), event.decision.findings);
  const digest = await digestOf(decided);
  for (const { from, by } of approvals) {
    const approved = foldTask(await trail.read(from)).decided;
    if (approved && (await digestOf(approved)) === digest)
      return { type: "approval-carried", from, by, digest: decided.decision.digest };
  }
  return null;
}
