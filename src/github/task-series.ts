import type { TaskState } from "../supervisor/state.ts";
import type { Supervisor } from "../supervisor/supervisor.ts";

/** The tasks of one issue or pull request are numbered: `name`, `name.2`, `name.3`… */
export const nthTaskId = (name: string, ordinal: number): string => (ordinal > 1 ? `${name}.${ordinal}` : name);

/** Oldest first. In growing batches, since each push adds a task and each read can be a round trip. */
export async function tasksNamed(supervisor: Supervisor, name: string): Promise<TaskState[]> {
  const tasks: TaskState[] = [];
  for (;;) {
    const ids = Array.from({ length: Math.max(1, tasks.length) }, (_, n) => nthTaskId(name, tasks.length + n + 1));
    for (const task of await Promise.all(ids.map((id) => supervisor.state(id)))) {
      if (!task) return tasks;
      tasks.push(task);
    }
  }
}

export async function isNewest(supervisor: Supervisor, id: string): Promise<boolean> {
  const [name = id, ordinal = "1"] = id.split(".");
  return (await supervisor.state(nthTaskId(name, Number(ordinal) + 1))) === null;
}
