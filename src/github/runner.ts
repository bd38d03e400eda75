import { Outage } from "../../gate/schema/errors.ts";
import type { Queue } from "../queue/queue.ts";
import { lastMove, type TaskState } from "../supervisor/state.ts";
import type { Supervisor } from "../supervisor/supervisor.ts";

/** Longer than the few calls that make a check run can take, at a minute each. */
const FIRST_RUN_MS = 5 * 60_000;

/**
 * The delivery that opens a pull request's task makes its check run, and then wakes it, also after a crash. A worker
 * that a sweep woke sooner would find no run, and make a second.
 */
const isWithItsDelivery = ({ opening, records }: TaskState): boolean =>
  opening.place.kind === "pull-request" &&
  records.every(({ event, at }) => event.type === "opened" && Date.now() - Date.parse(at) < FIRST_RUN_MS);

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
    await this.#wake(await this.#supervisor.state(task));
  }

  /** Wakes whatever was left unfinished. A task that cannot be read stops no other: its error comes at the end. */
  async resume(): Promise<void> {
    const errors: unknown[] = [];
    for (const task of await this.#supervisor.unfinished()) {
      try {
        const state = await this.#supervisor.state(task);
        if (state && !isWithItsDelivery(state)) await this.#wake(state);
      } catch (error) {
        if (error instanceof Outage) throw error;
        errors.push(error);
      }
    }
    if (errors.length > 0) throw errors[0];
  }

  async #wake(state: TaskState | null): Promise<void> {
    if (!state || state.opening.place.kind === "local") return;
    const group = String(state.opening.place.installation);
    await this.#wakeUps.add({ key: `${state.id}/${lastMove(state)}`, lane: state.id, group, payload: state.id });
  }
}
