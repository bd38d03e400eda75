import { InputError } from "../../gate/schema/errors.ts";
import { foldTask, type TaskState } from "../supervisor/state.ts";
import { openTrailToRead, whereTrailIs } from "../trail/open.ts";
import type { Trail } from "../trail/trail.ts";
import { type CommonOptions, dataDirectoryOf } from "./options.ts";

/** For reading: nothing is created, and a trail that was never written is empty. */
export async function withTrail<Result>(
  options: CommonOptions,
  use: (trail: Trail) => Promise<Result>,
): Promise<Result> {
  const trail = await openTrailToRead(dataDirectoryOf(options), process.env);
  return use(trail).finally(() => trail.close());
}

export const noEvents = (options: CommonOptions): string =>
  `there is no trail with any event in ${whereTrailIs(dataDirectoryOf(options), process.env)}`;

export async function taskIn(trail: Trail, id: string): Promise<TaskState> {
  const records = await trail.read(id);
  if (records.length === 0) throw new InputError(`there is no task "${id}" in the trail (see \`assay trail list\`)`);
  return foldTask(records);
}
