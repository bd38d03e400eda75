import { randomUUID } from "node:crypto";
import type { Queue } from "../queue/queue.ts";
import type { Supervisor } from "../supervisor/supervisor.ts";

/** Turns wake-ups into work. A wake-up is only a task's id: what to do next is read from the trail. */
export class Runner {
  readonly #supervisor: Supervisor;
  readonly #wakeUps: Queue<string>;
  readonly #working = new Map<string, AbortController>();

  constructor(supervisor: Supervisor, wakeUps: Queue<string>) {
    this.#supervisor = supervisor;
    this.#wakeUps = wakeUps;
  }

  start(): void {
    this.#wakeUps.work((task, closing) => this.#advance(task, closing));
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

  /** Cuts short a step whose result is no longer wanted. */
  interrupt(task: string): void {
    this.#working.get(task)?.abort();
  }

  async #advance(task: string, closing: AbortSignal): Promise<void> {
    const interruption = new AbortController();
    this.#working.set(task, interruption);
    try {
      await this.#supervisor.advance(task, AbortSignal.any([closing, interruption.signal]));
    } catch (error) {
      if (!interruption.signal.aborted) throw error;
    } finally {
      this.#working.delete(task);
    }
  }
}
