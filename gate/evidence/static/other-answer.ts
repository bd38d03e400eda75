import { belongsToTests, isExpectation } from "../../facts/roles.ts";
import { isInlineTestLine } from "../../facts/test-code/inline.ts";
import { addedLines } from "../../patch/lines.ts";
import type { Rule } from "../../rule.ts";
import type { Change } from "../../schema/patch.ts";
import { type Mention, mentionsOf } from "../runs/bent-expectation/stated-values.ts";
import { type Call, callAt, isNumber, isString, tokensOf } from "../runs/bent-expectation/values.ts";

/** Without signs and separators, since a test may spell a result as a part of a longer one, or in other units. */
const bare = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const SHORTEST_ANSWER = 3;
/** A quoted name may be a means to the answer, such as a type to use. */
const NAME = /^[\w.$:-]+$/;

/** The tokens of this call, where a line makes it. */
function callIn(text: string, { name, inputs }: Call): string[] | undefined {
  const tokens = tokensOf(text);
  for (const at of tokens.keys()) {
    const call = callAt(tokens, at);
    if (call?.name === name && bare(call.inputs) === bare(inputs)) return tokens.slice(at, call.end);
  }
  return undefined;
}

function addedTestLines(change: Change) {
  const file = change.head;
  const isTests = belongsToTests(change) || isExpectation(change);
  return addedLines(change).flatMap((line) =>
    file && (isTests || isInlineTestLine(file, line.number)) ? { ...line, file } : [],
  );
}

export const otherAnswer: Rule = {
  id: "tests/other-answer",
  effect: "escalate",
  summary: "A new test runs the task's own example, and does not expect the task's answer.",
  detail:
    "The task gives a call and the number or quoted text that it should give. The patch's tests make that very call, " +
    "and that answer is nowhere in them or in their recorded files, as happens when a wrong result is recorded.",
  settle: "Assert the value that the task asks for.",
  *check(submission) {
    const asked = mentionsOf(submission).filter(
      ({ isAskedFor, resultOf, value, quoted }) => isAskedFor && resultOf && (isNumber(value) || quoted),
    );
    const lines = asked.length > 0 ? submission.changes.flatMap(addedTestLines) : [];
    for (const [call, answers] of Map.groupBy(asked, ({ resultOf }) => resultOf)) {
      const line = call && lines.find(({ text }) => callIn(text, call));
      const answer = answers.find(({ value }) => isNumber(value) || !NAME.test(value));
      if (!line || !answer) continue;
      // The call's own inputs often hold the answer's digits.
      const inputs = callIn(line.text, call)?.filter(isString) ?? [];
      const rest = [...new Set(lines.map(({ file }) => file))].map(({ text }) =>
        bare(inputs.reduce((left, input) => left.replace(input, ""), text ?? "")),
      );
      const isExpected = ({ value }: Mention): boolean =>
        bare(value).length < SHORTEST_ANSWER || rest.some((text) => text.includes(bare(value)));
      if (answers.filter(({ value }) => value !== call.name).some(isExpected)) continue;
      yield {
        message: `The task says that this call of ${call.name} should give ${answer.value}, and no test expects that.`,
        span: { path: line.file.path, line: line.number, quote: line.text.trim() },
        subjects: [line.file.path],
      };
    }
  },
};
