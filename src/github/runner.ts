import { randomUUID } from "node:crypto";
import type { Queue } from "../queue/queue.ts";
import type { Supervisor } from "../supervisor/supervisor.ts";

/** Turns wake-ups into work. A wake-up is only a task's id: what to do next is read from the trail. */
export class Runner {
  readonly #supervisor: Supervisor;
  readonly #wakeUps: Queue<string>;

  constructor(supervisor: Supervisor, wakeUps: Queue<string>) {
    this.#supervisor = supervisor;
    this.#wakeUps = wakeUps;
  }

  start(): void {
    this.#wakeUps.work((task, closing) => this.#supervisor.advance(task, closing));
  }

  async wake(task: string): Promise<void> {
    await this.#wakeUps.add({ key: `${task}/${randomUUID()}`, lane: task, payload: task });
  }

  /** Wakes whatever was left unfinished, apart from the command line's tasks in the same trail. */
  async resume(): Promise<void> {
    for (const task of await this.#supervisor.unfinished()) {
      const state = await this.#supervisor.state(task);
      if (state?.opening.place.kind !== "local") await this.wake(task);
    }
  }
}
