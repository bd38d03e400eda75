import { messageOf } from "../../gate/schema/errors.ts";
import type { TestResult } from "../../gate/schema/evidence.ts";
import type { Breakage } from "../../gate/schema/lines.ts";
import type { RunRequest } from "./driver.ts";
import type { Answer } from "./ledger.ts";
import type { Observed, Rig } from "./rig.ts";

export function requestFor(tests: TestResult[], milliseconds: number): RunRequest {
  const files = [...new Set(tests.map(({ file }) => file))];
  return { files: files.every((file) => file !== null) ? files : null, tests, milliseconds };
}

interface Attempt {
  breakage: Breakage;
  tests: TestResult[];
  /** All that run it. A runner that cannot pick tests answers for more of them than were asked. */
  reachers: TestResult[];
  crash: RegExp;
  milliseconds: number;
}

const showsNothing = (because: string, tests: TestResult[]): Answer[] => [{ outcome: "inconclusive", because, tests }];

/** Runs some tests on one breakage. Null if the time ran out. */
export async function attempt(rig: Rig, asked: Attempt): Promise<Answer[] | null> {
  try {
    const observed = await rig.run(asked.breakage, requestFor(asked.tests, asked.milliseconds));
    return observed && answersIn(observed, asked);
  } catch (error) {
    return showsNothing(`the runner stopped when it was broken: ${messageOf(error).slice(0, 200)}`, asked.tests);
  }
}

function answersIn({ results, hits }: Observed, { breakage, tests, reachers, crash }: Attempt): Answer[] {
  const passedIds = new Set(results.filter(({ status }) => status === "passed").map(({ id }) => id));
  if (breakage.wrap && !hits.has(breakage.id)) {
    if (hits.has(-breakage.id)) return showsNothing("Assay could not give it a wrong value", tests);
    // A marker may stand for more tests than ran the line.
    if (tests.every(({ id }) => passedIds.has(id))) return [{ outcome: "unreached", tests }];
    return showsNothing("its tests do not pass steadily", tests);
  }
  const reaching = new Set(reachers.map(({ id }) => id));
  const own = results.filter(({ id }) => reaching.has(id));
  const failed = own.filter(({ status }) => status === "failed");
  const passed = own.filter(({ id }) => passedIds.has(id));
  // Old code that crashes is what many a fix is for.
  const isOldCode = breakage.kind === "old-form" || breakage.kind === "removed";
  const noticing = failed.filter(({ message = "" }) => isOldCode || !crash.test(message));
  const answers: Answer[] = [
    ...(passed.length > 0 ? [{ outcome: "unnoticed" as const, tests: passed }] : []),
    ...noticing.map((test) => ({ outcome: "noticed" as const, tests: [test] })),
  ];
  const answered = new Set([...passed, ...noticing].map(({ id }) => id));
  const crashed = failed.filter(({ id }) => !answered.has(id));
  // A run that stopped at its first failure leaves the other tests unasked.
  const silent = failed.length > 0 ? crashed : tests.filter(({ id }) => !answered.has(id));
  return silent.length > 0 ? [...answers, ...showsNothing("breaking it only made the tests crash", silent)] : answers;
}
