export const STILL_RUNNING = "Still running";
const EVERY_MS = 10_000;
const MOST_NAMED = 3;

/** Says every few seconds which commands are running, and for how long. */
export class Activities {
  readonly #say: (text: string) => void;
  readonly #running = new Set<{ name: string; since: number }>();
  #timer: NodeJS.Timeout | undefined;

  constructor(say: (text: string) => void) {
    this.#say = say;
  }

  /** It counts as running until the result is disposed of. */
  begin(name: string): Disposable {
    const activity = { name, since: Date.now() };
    this.#running.add(activity);
    this.#timer ??= setInterval(() => this.#report(), EVERY_MS).unref();
    return { [Symbol.dispose]: () => void this.#running.delete(activity) };
  }

  #report(): void {
    const all = [...this.#running].map(({ name, since }) => `${name} (${Math.round((Date.now() - since) / 1000)} s)`);
    const more = all.length > MOST_NAMED ? ` and ${all.length - MOST_NAMED} more` : "";
    if (all.length > 0) this.#say(`${STILL_RUNNING}: ${all.slice(0, MOST_NAMED).join(", ")}${more}`);
    else {
      clearInterval(this.#timer);
      this.#timer = undefined;
    }
  }
}
