import { FINGERPRINT_VERSION, fingerprintOf } from "../../gate/fingerprint.ts";
import { InputError } from "../../gate/schema/errors.ts";
import type { Fingerprint } from "../../gate/schema/intent.ts";
import type { EventOf } from "../trail/events.ts";
import type { TrailRecord } from "../trail/record.ts";
import { readSubmission } from "../trail/stored-submission.ts";
import type { Trail } from "../trail/trail.ts";
import { faultsOf } from "./boundaries.ts";

type Source = Pick<Trail, "read" | "getJson">;

/** The decision that this record makes a boundary of, if any. */
async function stoppedBy(
  trail: Source,
  { task, position, event }: TrailRecord,
): Promise<EventOf<"decided"> | undefined> {
  if (event.type === "decided") return faultsOf(event.fingerprint).length > 0 ? event : undefined;
  if (event.type !== "declined") return undefined;
  const before = (await trail.read(task)).filter((record) => record.position < position);
  return before.map((record) => record.event).findLast((each) => each.type === "decided");
}

/** Today's fingerprint for a boundary that was stored with an older one, worked out again from its submission. */
export async function renewedFingerprint(trail: Source, record: TrailRecord): Promise<Fingerprint | undefined> {
  const decided = await stoppedBy(trail, record);
  if (!decided || decided.fingerprint.version === FINGERPRINT_VERSION) return undefined;
  try {
    return fingerprintOf(await readSubmission(trail, decided), decided.decision.findings);
  } catch (error) {
    // A lost blob must not stop every later check. The stored fingerprint still knows the tree.
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
