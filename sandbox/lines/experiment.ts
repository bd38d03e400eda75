import { availableParallelism } from "node:os";
import type { TestResult } from "../../gate/schema/evidence.ts";
import { type Breakage, DOES_NOT_COMPILE } from "../../gate/schema/lines.ts";
import { attempt, requestFor } from "./attempt.ts";
import type { RunRequest } from "./driver.ts";
import { type Ledger, OUT_OF_BUDGET } from "./ledger.ts";
import type { Memory } from "./memory.ts";
import { Rig, type RigSetting } from "./rig.ts";

const MOST_RIGS = 4;
/** Fewer breakages than this for each rig are over before another has started. */
const BREAKAGES_A_RIG = 4;
/** A breakage that takes this many times as long as unbroken code, and a little more, has made an endless loop. */
const SLOWDOWN = 2;
const GRACE_MS = 1500;
/** The rest of the time is kept for the old forms. */
const SLOW_TESTS_SHARE = 0.7;

/** Tries one project's breakages, on as many copies as there are cores, until all are settled or the time is up. */
export class Experiment {
  /** Why a breakage is untried although time is left. */
  whyUntried = "some tests could not run with Assay's breakages built in";
  readonly #setting: RigSetting;
  readonly #ledger: Ledger;
  readonly #memory: Memory;
  readonly #rigs: Promise<Rig>[] = [];
  readonly #inHand = new Set<Breakage>();
  #surveyMilliseconds = 0;

  constructor(setting: RigSetting, ledger: Ledger, memory: Memory) {
    this.#setting = setting;
    this.#ledger = ledger;
    this.#memory = memory;
  }

  /** It asks the patch's own tests, then the `likely` files, then the whole suite, for as long as a line is unpinned. */
  async run(likely: string[] | null, own: TestResult[]): Promise<void> {
    const ledger = this.#ledger;
    const switched = ledger.breakages.filter(({ wrap }) => wrap);
    const rig = await this.#openRigs(switched.length);
    const circles = [
      ...(likely && own.length > 0 && rig.driver.surveysChosenTests ? [requestFor(own, 0)] : []),
      ...(likely ? [{ files: likely }] : []),
      { files: await this.#setting.tester.suiteFilesIn(this.#setting.tree) },
    ];
    for (const [index, circle] of circles.entries()) {
      if (index > 0 && (ledger.hasSeenAll || switched.every((breakage) => ledger.isSettled(breakage)))) break;
      const milliseconds = this.#setting.timeLeft() * (index > 0 ? SLOW_TESTS_SHARE : 1);
      if (!(await this.#survey(rig, { ...circle, milliseconds }))) break;
      await this.#tryAll(switched, (breakage) => !this.#isBesideSurvivor(breakage));
    }
    await this.#trySlowTests(rig, switched);
    // Whether the patch's own tests notice anything at all can only be told by trying everything on them.
    await this.#tryAll(
      switched,
      (breakage) => ledger.nextTests(breakage).some(ledger.isNew),
      () => this.#newTestsNoticed(),
    );
    await Promise.all(this.#rigs.map(async (each) => this.#control(await each)));
    const replacements = ledger.breakages.filter(({ wrap }) => !wrap);
    await this.#tryAll(replacements, (breakage) => this.#isWorthABuild(breakage));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.allSettled(this.#rigs.map(async (rig) => (await rig)[Symbol.asyncDispose]()));
  }

  async #openRigs(breakages: number): Promise<Rig> {
    const { tester, uncompilable } = this.#setting;
    const opening = Rig.open(this.#setting);
    this.#rigs.push(opening);
    const first = await opening;
    for (const breakage of uncompilable)
      this.#ledger.record(breakage, { outcome: "inconclusive", because: DOES_NOT_COMPILE, tests: [] });
    // Unconfined runs share ports and files.
    const mayShare = tester.job.jail.settings.bubblewrap && !first.driver.isCostlyToCopy;
    const wanted = mayShare ? Math.min(availableParallelism(), MOST_RIGS, breakages / BREAKAGES_A_RIG) : 1;
    while (this.#rigs.length + 1 <= wanted) this.#rigs.push(Rig.open(this.#setting));
    for (const rig of this.#rigs.slice(1)) rig.then(({ driver }) => driver.warmUp?.()).catch(() => {});
    return first;
  }

  async #survey(rig: Rig, request: RunRequest): Promise<boolean> {
    const started = Date.now();
    const observed = request.milliseconds > 0 ? await rig.run(null, request) : null;
    if (!observed) {
      this.whyUntried = OUT_OF_BUDGET;
      return false;
    }
    this.#surveyMilliseconds = Date.now() - started;
    const crash = this.#setting.files.map((file) => file.crash);
    this.#ledger.learnReach(observed, crash);
    this.#memory.recallInto(this.#ledger);
    return true;
  }

  /** Slow tests are asked only about what no other test runs, unless the patch brings them. */
  async #trySlowTests(rig: Rig, switched: Breakage[]): Promise<void> {
    const [ledger, { timeLeft, files }] = [this.#ledger, this.#setting];
    const open = switched.filter((breakage) => !ledger.isSettled(breakage));
    const unreached = open.filter((each) => ledger.reachers(each).length === 0 && !this.#isBesideSurvivor(each));
    if (!rig.driver.slowTests || ledger.hasSeenAll || timeLeft() === 0) return;
    if (unreached.length === 0 && ledger.hasSeenNewTests()) return;
    const started = Date.now();
    const observed = await rig.run(null, { files: null, isSlow: true, milliseconds: timeLeft() * SLOW_TESTS_SHARE });
    if (!observed) {
      this.whyUntried = `only ${rig.driver.slowTests} could run it, and they take too long (budget.lines)`;
      return;
    }
    this.#surveyMilliseconds = Math.max(this.#surveyMilliseconds, Date.now() - started);
    const wanted = new Set(unreached.map(({ id }) => id));
    for (const [id, tests] of observed.hits)
      if (!wanted.has(id)) observed.hits.set(id, new Set([...tests].filter(ledger.isNew)));
    ledger.learnReach(
      observed,
      files.map((file) => file.crash),
    );
    await this.#tryAll(switched, (breakage) => !this.#isBesideSurvivor(breakage));
  }

  async #tryAll(breakages: Breakage[], isWanted: (breakage: Breakage) => boolean, isOver = () => false): Promise<void> {
    const isDue = (breakage: Breakage): boolean =>
      !this.#inHand.has(breakage) && this.#ledger.nextTests(breakage).length > 0 && isWanted(breakage);
    const work = async (opening: Promise<Rig>): Promise<void> => {
      const rig = await opening;
      while (this.#setting.timeLeft() > 0 && !isOver()) {
        const next = breakages.find(isDue);
        if (!next) return;
        this.#inHand.add(next);
        await this.#try(rig, next);
        this.#inHand.delete(next);
      }
    };
    await Promise.all(this.#rigs.map(work));
    this.#memory.note(this.#ledger);
  }

  async #try(rig: Rig, breakage: Breakage): Promise<void> {
    const { tester, files, timeLeft } = this.#setting;
    const ledger = this.#ledger;
    tester.job.signal?.throwIfAborted();
    const tried = ledger.breakages.filter((each) => ledger.answersOn(each).length > 0).length;
    tester.job.progress(`Breaking the changed lines (${tried} of ${ledger.breakages.length} tried)`);
    const tests = ledger.nextTests(breakage);
    const giveUp = (because: string): void => ledger.record(breakage, { outcome: "inconclusive", because, tests });
    if (!breakage.wrap && !(await rig.replace(breakage))) return giveUp(DOES_NOT_COMPILE);
    const crash = files.find(({ path }) => path === breakage.path)?.crash ?? /^$/;
    const milliseconds = Math.min(this.#hangLimit(), timeLeft());
    const answers = await attempt(rig, { breakage, tests, reachers: ledger.reachers(breakage), crash, milliseconds });
    for (const answer of answers ?? []) ledger.record(breakage, answer);
    // A driver that knows how long each test takes may give up sooner.
    if (!answers && (milliseconds === this.#hangLimit() || timeLeft() > GRACE_MS))
      giveUp("breaking it only made the tests hang");
  }

  #hangLimit(): number {
    return SLOWDOWN * this.#surveyMilliseconds + GRACE_MS;
  }

  /** A test may fail for running alone, or for what an earlier breakage left in the copy. */
  async #control(rig: Rig): Promise<void> {
    const ledger = this.#ledger;
    const answers = ledger.breakages.flatMap((breakage) => ledger.answersOn(breakage));
    const noticing = answers.flatMap(({ outcome, tests }) => (outcome === "noticed" ? tests : []));
    const doubted = new Map(noticing.map((test) => [test.id, test]));
    if (doubted.size === 0) return;
    const observed = await rig.run(null, requestFor([...doubted.values()], this.#hangLimit()));
    for (const { id, status } of observed?.results ?? []) if (status === "passed") doubted.delete(id);
    ledger.distrust(new Set(doubted.keys()));
  }

  /** One breakage that no test notices makes a line loose, whatever the others would show. */
  #isBesideSurvivor(breakage: Breakage): boolean {
    const survivors = this.#ledger
      .neighboursOf(breakage)
      .filter((each) => each.kind !== "old-form" && this.#is(each, "unnoticed"));
    return breakage.lines.every((line) => survivors.some(({ lines }) => lines.includes(line)));
  }

  #isWorthABuild(breakage: Breakage): boolean {
    return breakage.lines.length === 0 ? !this.#newTestsNoticed() : !this.#isBesideSurvivor(breakage);
  }

  #newTestsNoticed(): boolean {
    const counted = this.#ledger.breakages.filter(({ kind }) => kind === "value" || kind === "step");
    return counted.some((breakage) =>
      this.#ledger
        .answersOn(breakage)
        .some(({ outcome, tests }) => outcome === "noticed" && tests.some(this.#ledger.isNew)),
    );
  }

  #is(breakage: Breakage, outcome: string): boolean {
    return this.#ledger.trialOf(breakage).outcome === outcome;
  }
}
