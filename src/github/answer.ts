import type { TaskState } from "../supervisor/state.ts";
import type { PersonEvent } from "../trail/events.ts";
import { assertMayApprove } from "./approval.ts";
import type { Envelope } from "./envelope.ts";
import type { Services } from "./services.ts";

/** A writer's word on a task, whether it came by a comment, a check's button or the task's page. */
export async function answerTask(
  { access, supervisor, runner }: Services,
  from: Pick<Envelope, "target" | "sender">,
  task: TaskState,
  event: PersonEvent,
): Promise<void> {
  if (event.type === "approved") await assertMayApprove(access, from, task);
  await supervisor.act(task.id, event);
  await runner.wake(task.id);
}
