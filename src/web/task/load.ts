import { InputError } from "../../../gate/schema/errors.ts";
import type { Submission } from "../../../gate/schema/submission.ts";
import { hasLog } from "../../report/outcome.ts";
import type { TaskState } from "../../supervisor/state.ts";
import type { EventOf } from "../../trail/events.ts";
import { readSubmission } from "../../trail/stored-submission.ts";
import type { Trail } from "../../trail/trail.ts";
import { Secrets } from "./secrets.ts";

/** A task with what its blobs hold. The files in a submission are exact: read them only through `secrets`. */
export interface LoadedTask {
  state: TaskState;
  /** What the decision on the newest patch rested on. */
  submission: Submission | null;
  /** The same for the draft before it. */
  earlier: Submission | null;
  /** What its failed installs and runs printed, if it did not pass. */
  log: string | null;
  secrets: Secrets;
  /** Why a blob could not be read. */
  problems: string[];
}

export async function loadTask(trail: Trail, state: TaskState): Promise<LoadedTask> {
  const secrets = new Secrets();
  const problems: string[] = [];
  const noted = (error: unknown): null => {
    if (!(error instanceof InputError)) throw error;
    problems.push(error.message);
    return null;
  };
  const read = async (decided: EventOf<"decided"> | null): Promise<Submission | null> => {
    if (!decided) return null;
    const submission = await readSubmission(trail, decided).catch(noted);
    if (submission) secrets.learn(submission, decided.decision.findings);
    return submission;
  };
  const [submission, earlier] = await Promise.all([read(state.decided), read(decisionsByDraft(state).at(-2) ?? null)]);
  const blob = hasLog(state) && state.decided?.log;
  const log = blob ? await trail.getBlob(blob).then(String, noted) : null;
  return { state: secrets.outOf(state), submission, earlier, log, secrets, problems };
}

/** The last decision on each draft; null for a draft that has none. */
export function decisionsByDraft({ records }: TaskState): (EventOf<"decided"> | null)[] {
  const decisions: (EventOf<"decided"> | null)[] = [];
  for (const { event } of records) {
    if (event.type === "drafted") decisions.push(null);
    if (event.type === "decided" && decisions.length > 0) decisions[decisions.length - 1] = event;
  }
  return decisions;
}
