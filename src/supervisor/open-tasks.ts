import type { Trail } from "../trail/trail.ts";

/** Follows the trail's feed to know which tasks have work or a report outstanding. */
export class OpenTasks {
  readonly #trail: Trail;
  readonly #open = new Set<string>();
  #cursor: string | undefined;

  constructor(trail: Trail) {
    this.#trail = trail;
  }

  /** `reported` is logged only when a task has come to rest, so any other last event means that it has not. */
  async list(): Promise<string[]> {
    for await (const { record, cursor } of this.#trail.feed({ after: this.#cursor })) {
      if (record.event.type === "reported") this.#open.delete(record.task);
      else this.#open.add(record.task);
      this.#cursor = cursor;
    }
    return [...this.#open];
  }
}
