import * as z from "zod";
import type { Policy } from "../../gate/schema/policy.ts";
import type { Task } from "../../gate/schema/task.ts";
import type { Session } from "./access.ts";
import { unlessMissing } from "./failures.ts";

export const Account = z.object({ login: z.string(), type: z.string() });
export type Account = z.infer<typeof Account>;

export const isHuman = (account: Pick<Account, "type">): boolean => account.type === "User";

export const isListedAgent = (policy: Policy, { login }: Account): boolean =>
  policy.agents.some((agent) => agent.toLowerCase() === login.toLowerCase());

/** Asks GitHub each time: a payload's `author_association` is no permission. Maintainers count; triagers do not. */
export async function isWriter({ api, repo }: Session, account: Account): Promise<boolean> {
  if (!isHuman(account)) return false;
  const access = await unlessMissing(api.repos.getCollaboratorPermissionLevel({ ...repo, username: account.login }));
  return access?.permission === "admin" || access?.permission === "write";
}

/** An agent that signs in as a user with write access is still an agent, and cannot waive. */
export async function standingOf(session: Session, policy: Policy, author: Account): Promise<Task["standing"]> {
  if (isListedAgent(policy, author)) return "agent";
  return (await isWriter(session, author)) ? "writer" : "outsider";
}
