import type { TaskState } from "../supervisor/state.ts";
import type { Supervisor } from "../supervisor/supervisor.ts";

/** The tasks of one issue or pull request are numbered: `name`, `name.2`, `name.3`… */
export const nthTaskId = (name: string, ordinal: number): string => (ordinal > 1 ? `${name}.${ordinal}` : name);

/** Oldest first. */
export async function tasksNamed(supervisor: Supervisor, name: string): Promise<TaskState[]> {
  const tasks: TaskState[] = [];
  for (;;) {
    const task = await supervisor.state(nthTaskId(name, tasks.length + 1));
    if (!task) return tasks;
    tasks.push(task);
  }
}

export async function isNewest(supervisor: Supervisor, id: string): Promise<boolean> {
  const [name = id, ordinal = "1"] = id.split(".");
  return (await supervisor.state(nthTaskId(name, Number(ordinal) + 1))) === null;
}
