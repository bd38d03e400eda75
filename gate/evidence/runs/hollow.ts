import { definitionsOf } from "../../facts/definitions.ts";
import { mutationsFor, productCodeOf } from "../../facts/lines/logic.ts";
import { broughtTests } from "../../facts/lines/patch-tests.ts";
import { trialsOf } from "../../facts/lines/review-map.ts";
import type { TestOutcome } from "../../facts/outcomes/outcomes.ts";
import type { Assertion } from "../../facts/test-code/model.ts";
import { isSummary } from "../../facts/test-code/strictness.ts";
import type { Rule } from "../../rule.ts";
import type { Trial } from "../../schema/lines.ts";
import type { Change } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";
import { titlesOf } from "./wording.ts";

/** On the base's code it threw in code that exists, so its point may well be that nothing is thrown. */
function threwOnBase({ conclusion, weak, onBaseCode: { message = "" } }: TestOutcome, { path }: Trial): boolean {
  const mutations = mutationsFor({ path });
  return conclusion === "fixed" && !weak && !!mutations?.thrown.test(message) && !mutations.missingName.test(message);
}

const demandsAValue = ({ strength, guards, subject, expected }: Assertion): boolean =>
  strength === "exact" &&
  guards.length === 0 &&
  ![subject, expected].some((each) => isSummary(each) || each.kind === "operator");

function demandsValues({ declared }: TestOutcome): boolean {
  const assertions = declared.head?.test.assertions ?? [];
  return assertions.length > 0 && assertions.every(demandsAValue);
}

function definesNothingNew({ base, head }: Change): boolean {
  const old = new Set(base ? definitionsOf(base).map(({ name }) => name) : []);
  return !head || definitionsOf(head).every(({ name }) => old.has(name));
}

/**
 * The old code gave a wrong value that a test of exact values noticed, though Assay's own were too mild for it. A new
 * definition rules that out, since a test may take its expected value from there.
 */
const caughtTheOldValue = (submission: Submission, tests: TestOutcome[]): boolean =>
  tests.every(demandsValues) &&
  tests.some(({ conclusion, weak }) => conclusion === "fixed" && !weak) &&
  productCodeOf(submission).every(definesNothingNew);

export const hollow: Rule = {
  id: "tests/hollow",
  effect: "escalate",
  summary: "The patch's new tests would pass whatever its new logic did.",
  detail:
    "The patch changes logic and adds tests, and those tests run none of that logic, or stayed green each time Assay " +
    "broke it. That is what a mocked subject, a copy of the logic, a search of the source, a guarded assertion and a " +
    "check that a value merely exists have in common. It does not count when a new test runs the logic and threw on " +
    "the base's code, or demands exact values that an edit of old code was needed for, or needs only " +
    "some other part of the patch, or when the budget left a breakage untried.",
  settle: "Add a test that calls the changed code and asserts the value that the task asks for.",
  needsRuns: true,
  *check(submission) {
    const tests = broughtTests(submission);
    const all = trialsOf(submission);
    const trials = all.filter(({ kind }) => kind === "value" || kind === "step");
    const [first] = trials;
    if (!first || !tests.some(({ written }) => written === "new")) return;
    if (trials.some(({ byNewTests }) => byNewTests === "noticed" || byNewTests === "untried")) return;
    if (
      all.some(({ kind, outcome, byNewTests }) => kind === "removed" && byNewTests === outcome && outcome === "noticed")
    )
      return;
    const wholeFiles = all.filter(({ lines }) => lines.length === 0);
    if (wholeFiles.length > 0 && wholeFiles.every(({ byNewTests }) => byNewTests !== "noticed")) return;

    const run = trials.filter(({ byNewTests }) => byNewTests !== "unreached");
    const survivor = run.find(({ byNewTests }) => byNewTests === "unnoticed");
    if (run.length > 0 && (!survivor || tests.some((test) => threwOnBase(test, survivor)))) return;
    if (survivor && caughtTheOldValue(submission, tests)) return;
    const { path, lines } = survivor ?? first;
    const fault = survivor
      ? `stayed green each time the new logic was broken, as when ${survivor.detail}`
      : "run none of the new logic";
    yield {
      message: `The patch's tests (${titlesOf(tests)}) ${fault}.`,
      span: { path, line: lines[0] },
      subjects: [path],
    };
  },
};
