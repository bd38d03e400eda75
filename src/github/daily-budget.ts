import { InputError } from "../../gate/schema/errors.ts";
import { POLICY_PATH, type Policy } from "../../gate/schema/policy.ts";
import type { Supervisor } from "../supervisor/supervisor.ts";

const dayOf = (time: string): string => time.slice(0, "YYYY-MM-DD".length);

/** For each trail and repository, the feed's position at the end of an earlier day: history is read only once. */
const pastDays = new WeakMap<Supervisor, Map<string, string>>();

/** Counted from the trail, so that the limit holds across restarts and machines. */
export async function assertWithinDailyBudget(
  supervisor: Supervisor,
  repository: string,
  { budget }: Policy,
): Promise<void> {
  const cursors = pastDays.get(supervisor) ?? new Map<string, string>();
  pastDays.set(supervisor, cursors);
  const today = dayOf(new Date().toISOString());
  let started = 0;
  for await (const { record, cursor } of supervisor.openings(repository, cursors.get(repository))) {
    const isDraft = record.event.type === "opened" && record.event.opening.place.kind === "issue";
    if (isDraft && dayOf(record.at) === today) started++;
    else if (started === 0) cursors.set(repository, cursor);
  }
  if (started < budget.tasks_per_day) return;
  throw new InputError(
    `This repository has used today's budget.tasks_per_day (${budget.tasks_per_day}). ` +
      `Ask again after midnight UTC, or raise it in ${POLICY_PATH}.`,
  );
}
