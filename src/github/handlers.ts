import { redact } from "../../gate/injection/redact.ts";
import { InputError, messageOf, Outage } from "../../gate/schema/errors.ts";
import { eventFor } from "./commands.ts";
import { showComment } from "./comments.ts";
import type { Delivery, DeliveryOf } from "./deliveries.ts";
import { startTask, tasksOf } from "./issue-tasks.ts";
import { isListedAgent, isWriter } from "./people.ts";
import { readPolicy } from "./policy.ts";
import type { Services } from "./services.ts";

/** Acts on one stored delivery. Running it again changes nothing. */
export function handleDelivery(services: Services, delivery: Delivery): Promise<void> {
  switch (delivery.kind) {
    case "issue-opened":
      return onOpened(services, delivery);
    case "issue-labelled":
      return explainingRefusal(services, delivery, onLabelled);
    case "command":
      return explainingRefusal(services, delivery, onCommand);
  }
}

async function onOpened(services: Services, delivery: Delivery): Promise<void> {
  const policy = await readPolicy(services.access, delivery.target);
  if (isListedAgent(policy, delivery.issue.author) && !policy.paused) await startTask(services, delivery);
}

/** An issue template can add the label for anybody, so a label from others is no request, and gets no answer. */
async function onLabelled(services: Services, delivery: Delivery): Promise<void> {
  if (await fromWriter(services, delivery)) await startTask(services, delivery);
}

async function onCommand(services: Services, delivery: DeliveryOf<"command">): Promise<void> {
  if (!(await fromWriter(services, delivery))) throw new InputError("Commands need write access to this repository.");
  if (delivery.onPullRequest) throw new InputError("Give commands on the issue, not on a pull request.");
  await (delivery.command.verb === "draft" ? draft(services, delivery) : answer(services, delivery));
}

async function draft(services: Services, delivery: Delivery): Promise<void> {
  const existing = await startTask(services, delivery);
  if (!existing) return;
  const pullRequest = existing.publication?.pullRequest;
  if (pullRequest) throw new InputError(`This issue already has a pull request, #${pullRequest.number}.`);
  throw new InputError('This issue already has a task. Use "/assay redraft", or "/assay decline" and draft again.');
}

async function answer(services: Services, delivery: DeliveryOf<"command">): Promise<void> {
  const event = eventFor(delivery.command, { by: delivery.sender.login, key: `comment-${delivery.comment}` });
  const task = (await tasksOf(services, delivery)).at(-1);
  if (!task) throw new InputError('This issue has no task. Start one with "/assay draft".');
  await services.supervisor.act(task.id, event);
  await services.runner.wake(task.id);
}

async function fromWriter({ access }: Services, { target, sender }: Delivery): Promise<boolean> {
  return isWriter(await access.session(target, "read-issues"), sender);
}

async function explainingRefusal<Request extends Delivery>(
  services: Services,
  delivery: Request,
  handle: (services: Services, delivery: Request) => Promise<void>,
): Promise<void> {
  try {
    await handle(services, delivery);
  } catch (error) {
    if (error instanceof Outage) throw error;
    const session = await services.access.session(delivery.target, "comment");
    await showComment(session, delivery.issue.number, `reply:${delivery.id}`, refusal(delivery, messageOf(error)));
    if (!(error instanceof InputError)) throw error;
  }
}

/** The reason can quote a policy file, so it is an indented block: text that mentions nobody and renders nothing. */
function refusal({ sender }: Delivery, reason: string): string {
  return `@${sender.login} Assay did not do that:\n\n${redact(reason).slice(0, 2000).replace(/^/gm, "    ")}`;
}
