import { setTimeout as sleep } from "node:timers/promises";
import type { Run, Trouble } from "../../gate/schema/evidence.ts";
import { POLICY_PATH } from "../../gate/schema/policy.ts";
import type { TimeLimit } from "../isolation/process.ts";
import { TroubleError } from "../trouble.ts";

const CALLED_OFF: Trouble = {
  kind: "timeout",
  error: "The run was called off, because another had reached its time limit.",
  remedy: `If nothing hangs, raise tests.timeout or budget.minutes in ${POLICY_PATH}.`,
};

/** Such a run says nothing of its tree. */
export const wasCalledOff = ({ trouble }: Pick<Run, "trouble">): boolean => trouble === CALLED_OFF;

/** The first run of the suite on the base, the first on the other tree, or any other run. */
export type Rank = "base" | "head" | "lesser";

/** What one suite's runs learn from each other about time, so that a limit is paid only once. */
export class Pace {
  /** Known once the base has run. */
  readonly hangLimit = Promise.withResolvers<TimeLimit | null>();
  readonly #all = new AbortController();
  readonly #lesser = new AbortController();
  readonly #hung = new Set<string>();
  readonly #baseStarted = Promise.withResolvers<void>();
  readonly #baseEnded = new AbortController();
  #headMilliseconds = 0;

  /** Carries out a run, unless it is sure to be of no use. `name` is the same for runs that are alike. */
  async follow<Outcome extends Pick<Run, "trouble" | "milliseconds">>(
    rank: Rank,
    name: string,
    run: (signal: AbortSignal) => Promise<Outcome>,
  ): Promise<Outcome> {
    const isPointless = this.#hung.has(name) || (rank !== "base" && this.#lesser.signal.aborted);
    if (isPointless) throw new TroubleError(CALLED_OFF);
    if (rank === "base") this.#baseStarted.resolve();
    try {
      const outcome = await run((rank === "lesser" ? this.#lesser : this.#all).signal);
      if (rank === "head" && !outcome.trouble) this.#headMilliseconds = outcome.milliseconds;
      if (outcome.trouble?.kind !== "timeout") return outcome;
      // With one side lost, no other run can bring a verdict.
      if (rank === "lesser") this.#hung.add(name);
      else this.#lesser.abort(new TroubleError(CALLED_OFF));
      return outcome;
    } finally {
      if (rank === "base") this.#baseEnded.abort();
    }
  }

  /** Whether the base still runs after this long, with no sign that it is near its end. Pending if it never starts. */
  async baseOutlasts(milliseconds: number): Promise<boolean> {
    await this.#baseStarted.promise;
    const isRunning = await sleep(Math.min(milliseconds, 2 ** 31 - 1), true, { signal: this.#baseEnded.signal }).catch(
      () => false,
    );
    return isRunning && this.#headMilliseconds < milliseconds / 2;
  }

  /** Stops every run, unless the base has ended after all. */
  abandon(): boolean {
    if (this.#baseEnded.signal.aborted) return false;
    for (const each of [this.#all, this.#lesser]) each.abort(new TroubleError(CALLED_OFF));
    return true;
  }
}
