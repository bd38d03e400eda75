import { changesLogic, productCodeOf } from "../../facts/lines/logic.ts";
import { reviewMapOf } from "../../facts/lines/review-map.ts";
import { outcomesOf, outcomesThatAre } from "../../facts/outcomes/outcomes.ts";
import { requiredProof } from "../../policy/settings.ts";
import type { Hit, Rule } from "../../rule.ts";
import type { MappedLine } from "../../schema/lines.ts";
import type { Submission } from "../../schema/submission.ts";

const NOT_THE_AUTHORS =
  "Nothing here is the author's to mend. A reviewer reads the code and approves, or the operator removes the cause " +
  "(`budget.lines` gives more time) and retries.";

function about(path: string, lines: MappedLine[], words: string): Hit {
  const [first] = lines;
  const which = lines.length === 1 ? "1 changed line" : `${lines.length} changed lines`;
  return {
    message: `The policy requires pinned lines, and ${which} of ${path} ${words}. Line ${first?.line}: ${first?.detail}.`,
    span: { path, line: first?.line },
    subjects: [path],
  };
}

function* unpinned(path: string, lines: MappedLine[]): Iterable<Hit> {
  const weak = lines.filter(({ status }) => status !== "pinned" && status !== "unknown");
  const unknown = lines.filter(({ status }) => status === "unknown");
  if (weak.length > 0) yield about(path, weak, weak.length === 1 ? "is not" : "are not");
  if (unknown.length > 0) yield { ...about(path, unknown, "could not be measured"), settle: NOT_THE_AUTHORS };
}

/** A test that fails without some other part of the patch is no proof of these files. */
function* withoutFixTest(submission: Submission, paths: string[], lines: MappedLine[][]): Iterable<Hit> {
  const isNeedless = (own: MappedLine[]) =>
    own.length > 0 && own.every(({ status }) => status === "unrun" || status === "same");
  if (outcomesThatAre(submission, "fixed").length > 0 && !lines.every(isNeedless)) return;
  const outcomes = outcomesOf(submission);
  const isKnown =
    outcomes.length > 0 &&
    outcomes.every(({ head, onBaseCode }) => ![head.status, onBaseCode.status].includes("unknown"));
  // One for each file, so that a waiver of one excuses no other.
  for (const path of paths) {
    const opening = `The policy requires a test that fails without the change to ${path}`;
    const hit = { span: { path }, subjects: [path] };
    if (isKnown) yield { ...hit, message: `${opening}, and none does.` };
    else
      yield { ...hit, message: `${opening}, and the runs could not show whether one does.`, settle: NOT_THE_AUTHORS };
  }
}

export const requiredProofRule: Rule = {
  id: "tests/required-proof",
  effect: "escalate",
  summary: "The patch has less proof than the policy's `require` asks for.",
  detail:
    "With `require: fix-test`, a patch that changes logic needs a test that fails without that change. With " +
    "`require: pinned`, every changed line of logic must be pinned; where `lines` is off, that asks for a fix test. " +
    "A refactoring meets neither. What could not be measured is held too, apart, and not as the author's fault. " +
    "Paths with `tests: none` owe nothing.",
  settle: "Add tests that fail without the change, and that assert what each changed line does.",
  needsRuns: true,
  *check(submission) {
    // Other rules report a patch that makes tests fail.
    if (outcomesThatAre(submission, "regressed", "new-failing").length > 0) return;
    const { policy, evidence } = submission;
    const paths = productCodeOf(submission)
      .filter(({ path }) => requiredProof(policy, path) !== "none" && !evidence?.exempt.includes(path))
      .filter(changesLogic)
      .map(({ path }) => path);
    if (paths.length === 0) return;
    const byFile = Map.groupBy(reviewMapOf(submission), ({ path }) => path);
    const linesOf = (path: string): MappedLine[] => byFile.get(path) ?? [];
    const needsPins = (path: string): boolean => requiredProof(policy, path) === "pinned" && byFile.has(path);
    for (const path of paths.filter(needsPins)) yield* unpinned(path, linesOf(path));
    const rest = paths.filter((path) => !needsPins(path));
    yield* withoutFixTest(submission, rest, rest.map(linesOf));
  },
};
