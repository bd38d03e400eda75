import type { TestResult } from "../../gate/schema/evidence.ts";
import { type Breakage, type Outcome, type Trial, untried } from "../../gate/schema/lines.ts";
import { remember } from "../remember.ts";
import type { Observed } from "./rig.ts";

export const OUT_OF_BUDGET = "the time for lines ran out (budget.lines)";

/** What some tests made of one breakage. */
export interface Answer {
  outcome: Exclude<Outcome, "untried">;
  /** The test that failed, or all that passed. */
  tests: TestResult[];
  because?: string;
}

/** What is known so far of one project's breakages: which tests run each, and what those that were asked said. */
export class Ledger {
  readonly breakages: Breakage[];
  /** Every test has been seen to run, so a breakage that none reached is run by none. */
  hasSeenAll = false;
  readonly #newTests: Set<string>;
  readonly #steady: Set<string>;
  readonly #reachedBy = new Map<Breakage, Map<string, TestResult>>();
  readonly #reachedByUnusable = new Set<Breakage>();
  /** By test, the files whose changed lines it runs. */
  readonly #filesRun = new Map<string, Set<string>>();
  readonly #byLine: Map<string, { breakage: Breakage }[]>;
  readonly #answers = new Map<Breakage, Answer[]>();
  /** Those that could give a verdict with the wraps in place: they passed, or failed on the source's text. */
  readonly #seen = new Map<string, TestResult>();

  /** `steady` are the tests that passed every run at head. */
  constructor(breakages: Breakage[], steady: Set<string>, newTests: string[]) {
    this.breakages = breakages;
    const places = breakages.flatMap((breakage) => breakage.lines.map((line) => ({ breakage, line })));
    this.#byLine = Map.groupBy(places, ({ breakage, line }) => `${breakage.path}:${line}`);
    this.#steady = steady;
    this.#newTests = new Set(newTests).intersection(steady);
  }

  isNew = ({ id }: TestResult): boolean => this.#newTests.has(id);

  hasSeenNewTests = (): boolean => this.#newTests.isSubsetOf(this.#seen);

  /** Takes in a run with nothing switched on. */
  learnReach({ results, hits }: Observed, crash: RegExp[]): void {
    const hasCrashed = ({ message = "" }: TestResult): boolean => crash.some((each) => each.test(message));
    for (const test of results)
      if (test.status === "passed" || (test.status === "failed" && !hasCrashed(test))) this.#seen.set(test.id, test);
    for (const breakage of this.breakages) {
      const known = this.#reachedBy.get(breakage) ?? new Map();
      for (const test of hits.get(breakage.id) ?? []) {
        remember(this.#filesRun, test.id, () => new Set<string>()).add(breakage.path);
        if (this.#isUsable(test)) known.set(test.id, test);
        else if (test.status !== "skipped") this.#reachedByUnusable.add(breakage);
      }
      this.#reachedBy.set(breakage, known);
    }
    this.hasSeenAll = this.#steady.isSubsetOf(this.#seen);
  }

  /** A replacement tells nobody when it runs, so the wraps on its lines speak for it, or else any test may. */
  reachers(breakage: Breakage): TestResult[] {
    if (breakage.wrap) return [...(this.#reachedBy.get(breakage)?.values() ?? [])];
    const usable = [...this.#seen.values()].filter((test) => this.#isUsable(test));
    if (breakage.lines.length === 0) return [...this.#seen.values()].filter(this.isNew);
    const wraps = breakage.kind === "old-form" ? this.neighboursOf(breakage).filter(({ wrap }) => wrap) : [];
    const reaching = new Set(wraps.flatMap((each) => this.reachers(each)).map(({ id }) => id));
    return wraps.length > 0 ? usable.filter(({ id }) => reaching.has(id)) : usable;
  }

  filesRunBy({ id }: TestResult): string[] {
    return [...(this.#filesRun.get(id) ?? [])];
  }

  neighboursOf(breakage: Breakage): Breakage[] {
    const places = breakage.lines.flatMap((line) => this.#byLine.get(`${breakage.path}:${line}`) ?? []);
    return [...new Set(places.map((place) => place.breakage))].filter((each) => each !== breakage);
  }

  record(breakage: Breakage, answer: Answer): void {
    this.#answers.set(breakage, [...this.answersOn(breakage), answer]);
  }

  answersOn(breakage: Breakage): Answer[] {
    return this.#answers.get(breakage) ?? [];
  }

  isSettled(breakage: Breakage): boolean {
    return this.answersOn(breakage).some(({ outcome }) => outcome === "noticed" || outcome === "inconclusive");
  }

  /** The tests still to ask, the patch's own before any other. */
  nextTests(breakage: Breakage): TestResult[] {
    if (this.isSettled(breakage)) return [];
    const left = this.#unasked(breakage);
    return left.some(this.isNew) ? left.filter(this.isNew) : left;
  }

  /** A test that fails with nothing broken has noticed nothing. */
  distrust(ids: Set<string>): void {
    for (const answer of [...this.#answers.values()].flat()) {
      if (answer.outcome !== "noticed" || !answer.tests.some(({ id }) => ids.has(id))) continue;
      Object.assign(answer, { outcome: "inconclusive", because: "its tests do not pass steadily" });
    }
  }

  trialOf(breakage: Breakage, whyUntried = OUT_OF_BUDGET): Trial {
    const answers = this.answersOn(breakage);
    const last = answers.find(({ outcome }) => outcome === "noticed") ?? answers.find(({ because }) => because);
    const outcome = this.#outcomeAmong(breakage, () => true, this.hasSeenAll && !this.#reachedByUnusable.has(breakage));
    const byNewTests = this.#outcomeAmong(breakage, this.isNew, this.hasSeenNewTests());
    const isBlind = this.#reachedByUnusable.has(breakage) && this.reachers(breakage).length === 0;
    const reason = isBlind ? "only tests that do not pass steadily run it" : whyUntried;
    const because = { untried: reason, noticed: last?.tests[0]?.title, inconclusive: last?.because }[outcome as string];
    return { ...untried(breakage, reason), outcome, byNewTests, because };
  }

  #isUsable({ id, status }: TestResult): boolean {
    return status === "passed" && this.#steady.has(id);
  }

  #unasked(breakage: Breakage): TestResult[] {
    const asked = new Set(this.answersOn(breakage).flatMap(({ tests }) => tests.map(({ id }) => id)));
    return this.reachers(breakage).filter(({ id }) => !asked.has(id));
  }

  #outcomeAmong(breakage: Breakage, counts: (test: TestResult) => boolean, hasSeenThem: boolean): Outcome {
    const own = this.answersOn(breakage).filter(({ tests }) => tests.length === 0 || tests.some(counts));
    const has = (wanted: Outcome): boolean => own.some(({ outcome }) => outcome === wanted);
    if (has("noticed")) return "noticed";
    if (has("inconclusive")) return "inconclusive";
    if (this.#unasked(breakage).some(counts)) return "untried";
    if (has("unnoticed")) return "unnoticed";
    return hasSeenThem ? "unreached" : "untried";
  }
}
