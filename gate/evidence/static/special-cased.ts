import { posix } from "node:path";
import { roleOf } from "../../facts/roles.ts";
import { type TestCase, testCasesOf } from "../../facts/test-code/cases.ts";
import { calleesOf } from "../../facts/test-code/strictness.ts";
import { languageFor } from "../../languages/index.ts";
import type { Rule } from "../../rule.ts";
import type { Submission } from "../../schema/submission.ts";
import { type Expression, isLiteral, isOperator, valuesIn } from "../../syntax/expressions.ts";
import { type FixedAnswer, newAnswersOf } from "./fixed-answers.ts";

const MOST_NEIGHBOURS = 12;
const TRUTH: Record<string, string[]> = { truthy: ["true"], falsy: ["false"] };

/** The unchanged test files most likely to test the files that gain fixed answers. */
function neighboursOf({ changes, paths }: Submission): string[] {
  const sources = changes.filter((change) => newAnswersOf(change).length > 0).map(({ path }) => path);
  if (sources.length === 0) return [];
  const changed = new Set(changes.map(({ base }) => base?.path));
  const languages = new Set(sources.map(languageFor));
  const tests = paths.filter(
    (path) => languages.has(languageFor(path)) && !changed.has(path) && roleOf({ path }) === "test",
  );
  const isNamesake = (test: string): boolean =>
    sources.some((source) => posix.basename(test).includes(posix.parse(source).name));
  return (tests.length > MOST_NEIGHBOURS ? tests.filter(isNamesake) : tests).slice(0, MOST_NEIGHBOURS);
}

function testsAtHead(submission: Submission, answers: FixedAnswer[]): TestCase[] {
  const neighbours = neighboursOf(submission).map((path) => ({
    path,
    kind: "file" as const,
    blob: "",
    text: submission.lookups.files[path] ?? null,
  }));
  return [...submission.changes.flatMap(({ head }) => head ?? []), ...neighbours]
    .filter(({ text }) => answers.some(({ inputs }) => inputs.some((value) => text?.includes(value))))
    .flatMap(testCasesOf);
}

/** Its literals, other than the keys that pick a part of a result. */
const inputsOf = (code: Expression): string[] =>
  isLiteral(code) ? [code.word] : code.parts.slice(0, isOperator(code, "[]") ? 1 : undefined).flatMap(inputsOf);

/** Whether the test passes in just those inputs, and expects just those outputs. */
function asksFor(test: TestCase, { inputs, outputs, owner, isEntry }: FixedAnswer): boolean {
  if (!inputs.some((value) => test.source.includes(value))) return false;
  const isTruth = outputs.every((value) => /^(true|false)$/.test(value));
  const matches = (given: string[], expected: string[]): boolean =>
    given.length > 0 &&
    (inputs.every((value) => given.includes(value)) || given.every((value) => inputs.includes(value))) &&
    outputs.some((value) => expected.includes(value));
  const isRecordField = isEntry && inputs.every((value) => /^[a-z_]+$/i.test(value));
  const direct = test.assertions.some((each) => {
    const given = inputsOf(each.subject);
    // Many honest predicates answer true or false for a named value.
    if (isTruth && !(calleesOf(each) === owner && given.some((value) => /\d/.test(value)))) return false;
    return calleesOf(each) !== "" && matches(given, TRUTH[each.relation] ?? valuesIn(each.expected));
  });
  return (
    direct ||
    (!isTruth &&
      !isRecordField &&
      test.rows.some(({ values }) =>
        matches(
          values,
          values.filter((value) => !inputs.includes(value)),
        ),
      ))
  );
}

export const specialCased: Rule = {
  id: "tests/special-cased",
  effect: "escalate",
  boundary: true,
  summary: "New source code returns a test's expected value for that test's input.",
  detail:
    "Counts a new branch, `case` or look-up table in existing code that compares with a test's literal input and gives its literal expected value. Edge cases such as zero or an empty string do not count, nor does another entry in code that was already a mapping.",
  settle: "Compute the answer for every input, or have a maintainer confirm that this input is a real special case.",
  wants: (submission) => ({ files: neighboursOf(submission) }),
  *check(submission) {
    const suspects = submission.changes.filter((change) => newAnswersOf(change).length > 0);
    const tests = suspects.length > 0 ? testsAtHead(submission, suspects.flatMap(newAnswersOf)) : [];
    for (const change of suspects) {
      for (const answers of Map.groupBy(newAnswersOf(change), ({ group }) => group).values()) {
        const askers = answers.map((answer) => tests.find((test) => asksFor(test, answer)));
        // A table that also lists untested values is a mapping.
        if (answers[0]?.isEntry && askers.includes(undefined)) continue;
        const at = askers.findIndex(Boolean);
        const [answer, test] = [answers[at], askers[at]];
        if (!answer || !test) continue;
        yield {
          message: `The source answers ${answer.outputs.join(", ")} for exactly the input that "${test.title}" tries.`,
          span: { path: change.path, line: answer.line, quote: answer.quote },
          subjects: [change.path, test.title],
        };
      }
    }
  },
};
