import { availableParallelism } from "node:os";
import pLimit from "p-limit";

/** A small run that lasts longer than this share of the whole suite no longer holds up the next. */
const LONGEST_TURN = 1 / 8;

/** Keeps a core free for the whole suite, which decides how long a check takes, by giving the small runs turns. */
export class Pacer {
  readonly #turns;
  readonly #wholeEnded: Promise<unknown>;
  readonly #usualMilliseconds: Promise<number>;

  /** `usualMilliseconds` is how long the whole suite takes, or 0 where that is not known. */
  constructor(whole: Promise<unknown>, usualMilliseconds: Promise<number>, cores = availableParallelism()) {
    this.#turns = pLimit(Math.max(1, cores - 1));
    this.#wholeEnded = whole;
    this.#usualMilliseconds = usualMilliseconds;
  }

  pace<Result>(run: () => Promise<Result>): Promise<Result> {
    return new Promise((resolve) => {
      void this.#turns(async () => {
        const longest = LONGEST_TURN * (await this.#usualMilliseconds);
        const result = run();
        resolve(result);
        const overdue = Promise.withResolvers<void>();
        const timer = setTimeout(overdue.resolve, longest);
        await Promise.race([result, this.#wholeEnded, overdue.promise]).catch(() => {});
        clearTimeout(timer);
      });
    });
  }
}
