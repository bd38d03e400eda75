import { InputError } from "../../../gate/schema/errors.ts";
import { withRepository } from "../../local/with-repository.ts";
import { answerText } from "../../report/terminal.ts";
import type { TaskState } from "../../supervisor/state.ts";
import { isWorking } from "../../supervisor/transitions.ts";
import type { PersonEvent } from "../../trail/events.ts";
import { LOCAL_USER } from "../local-patch.ts";
import { advanceLocally, taskResult } from "../local-task.ts";
import type { CommonOptions } from "../options.ts";
import type { Result } from "../result.ts";
import { taskIn, withTrail } from "../with-trail.ts";

export async function resolve(
  options: CommonOptions & { reason?: string },
  id: string,
  answer: string,
): Promise<Result> {
  const before = await withTrail(options, (trail) => taskIn(trail, id));
  const event = eventFor(answer, options.reason ?? "", before);
  const { place } = before.opening;
  if (place.kind !== "local")
    throw new InputError(`task ${id} is on GitHub: answer it there, where your permission is checked`);
  // A task that was cut short is still at work, so going on with it needs no event.
  const isResumed = event.type === "retried" && isWorking(before.status);
  const state = await withRepository(place.path, (local, repository) =>
    advanceLocally(local, repository, { ...options, drafts: before.byWorker }, async ({ supervisor }) =>
      isResumed ? id : (await supervisor.act(id, event)).id,
    ),
  );
  if (state.status === "held") return taskResult(state);
  const hasNewReport = event.type === "retried" || event.type === "redraft-requested";
  return { ...taskResult(state), exitCode: 0, ...(!hasNewReport && { text: () => answerText(state) }) };
}

function eventFor(answer: string, reason: string, { decided }: TaskState): PersonEvent {
  const by = LOCAL_USER;
  switch (answer.toLowerCase()) {
    case "approve":
      return { type: "approved", by, reason, digest: decided?.decision.digest ?? "" };
    case "decline":
      return { type: "declined", by, reason };
    case "redraft":
      return { type: "redraft-requested", by, guidance: reason };
    case "retry":
      return { type: "retried", by };
    default:
      throw new InputError(`the answer must be approve, decline, redraft or retry, not "${answer}"`);
  }
}
