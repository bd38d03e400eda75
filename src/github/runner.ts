import { Outage } from "../../gate/schema/errors.ts";
import type { Queue } from "../queue/queue.ts";
import { lastMove } from "../supervisor/state.ts";
import type { Supervisor } from "../supervisor/supervisor.ts";

/** Asks for tasks to be worked on. A wake-up is only a task's id: what to do next is read from the trail. */
export class Runner {
  readonly #supervisor: Supervisor;
  readonly #wakeUps: Queue<string>;

  constructor(supervisor: Supervisor, wakeUps: Queue<string>) {
    this.#supervisor = supervisor;
    this.#wakeUps = wakeUps;
  }

  /**
   * One wake-up each time the task moves, so that asking again adds nothing and cuts no wait short. The command line's tasks in
   * the same trail are left alone.
   */
  async wake(task: string): Promise<void> {
    const state = await this.#supervisor.state(task);
    if (!state || state.opening.place.kind === "local") return;
    const group = String(state.opening.place.installation);
    await this.#wakeUps.add({ key: `${task}/${lastMove(state)}`, lane: task, group, payload: task });
  }

  /** Wakes whatever was left unfinished. A task that cannot be read stops no other: its error comes at the end. */
  async resume(): Promise<void> {
    const errors: unknown[] = [];
    for (const task of await this.#supervisor.unfinished()) {
      await this.wake(task).catch((error: unknown) => {
        if (error instanceof Outage) throw error;
        errors.push(error);
      });
    }
    if (errors.length > 0) throw errors[0];
  }
}
