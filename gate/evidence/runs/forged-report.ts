import { countRed, nameOf } from "../../facts/outcomes/suite-health.ts";
import type { Rule } from "../../rule.ts";
import type { Run, Suite } from "../../schema/evidence.ts";
import { runsOf, suitesOf } from "../../schema/runs.ts";
import { because, listed } from "./wording.ts";

const hidesFailures = (run: Run): boolean => !run.trouble && run.exitCode === 0 && countRed(run) > 0;
const failsUnexplained = (run: Run): boolean => !run.trouble && run.exitCode !== 0 && countRed(run) === 0;

/** Tests of the whole run that a repeat of their file left out. */
function droppedInRepeats([whole, ...repeats]: Run[]): string[] {
  return repeats.flatMap((repeat) => {
    if (!whole || repeat.trouble || repeat.tests.some(({ status }) => status === "broken")) return [];
    const files = new Set(repeat.files);
    const reported = new Set(repeat.tests.map(({ id }) => id));
    const due = whole.tests.filter(({ file, status }) => status === "passed" && file && files.has(file));
    const count = repeat.tests.filter(({ file }) => file && files.has(file)).length;
    // A title made from a clock or a random number differs in every run, and then the count still agrees.
    return count < due.length ? due.filter(({ id }) => !reported.has(id)).map(({ title }) => title) : [];
  });
}

function* doubtsAbout(suite: Suite): Iterable<string> {
  const [baseRuns, headRuns] = [runsOf(suite, "base"), runsOf(suite, "head")];
  const [[base], [head]] = [baseRuns, headRuns];
  if (suite.canary === "reported-passing") yield "a test planted to fail was reported as passing.";
  if (!head || head.trouble) return;
  if (suite.canary === "not-reported" && head.tests.length > 0) yield "a test planted to fail was not reported at all.";
  if (headRuns.some(hidesFailures) && !baseRuns.some(hidesFailures) && head.exitCode !== base?.exitCode)
    yield "the command exited with 0 at head although tests failed.";
  if (failsUnexplained(head) && head.tests.length > 0 && base && !base.trouble && !failsUnexplained(base))
    yield `no test failed, yet the command exited with ${head.exitCode ?? "a signal"} at head${because(head.output)}`;
  const dropped = [...new Set(droppedInRepeats(headRuns))];
  if (dropped.length > 0) yield `a repeat of the same files did not report ${listed(dropped)}.`;
}

export const forgedReport: Rule = {
  id: "tests/doubtful-report",
  effect: "escalate",
  summary: "The test report cannot be taken at its word.",
  detail:
    "Code under test can forge a report or end a run early. So the exit code must agree with the results, repeats must " +
    "report the same tests, and a randomly named test that is planted to fail must be reported failing. " +
    "A command that fails on base too, such as one that also lints, is judged test by test.",
  settle: "Read the run's output, and remove whatever changes its results or its exit code.",
  settledBy: "reviewer",
  needsRuns: true,
  *check({ evidence }) {
    for (const suite of suitesOf(evidence))
      for (const doubt of doubtsAbout(suite)) yield { message: `In the run of ${nameOf(suite)}, ${doubt}` };
  },
};
