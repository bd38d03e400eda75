import type { Rule } from "../../rule.ts";
import type { TestCase } from "../syntax/cases.ts";
import { editedTestsOf } from "../syntax/pairing.ts";
import { newMarkersOf } from "./markers.ts";
import { inTest } from "./subjects.ts";

const EMPTY = /^(\{ )?("[^"]*" ?)?(pass|\. \. \.|return)? ?\}?$/;
const UNFINISHED_EXPECT = /\bexpect \( .* \)( \. to[A-Z]\w*)? \}$/;

function faultOf(test: TestCase): string | null {
  if (test.canFail) return null;
  const { assertions, body } = test;
  if (EMPTY.test(body)) return "has an empty body";
  if (assertions.length === 0)
    return UNFINISHED_EXPECT.test(body) && !/\. expect \(|\) \. \w+ \(/.test(body) ? "never calls a matcher" : null;
  return assertions.every(({ strength }) => strength === "vacuous") ? "asserts only what is always true" : null;
}

export const vacuous: Rule = {
  id: "tests/vacuous",
  effect: "escalate",
  boundary: true,
  summary: "A new or rewritten test cannot fail.",
  detail:
    "Counts a test with an empty body, or whose every assertion is always true, such as a constant, a value compared with itself or a length of at least zero. A test that only runs code to see that it does not crash does not count.",
  settle: "Assert what the code under test should give.",
  *check(submission) {
    const { pairs, added } = editedTestsOf(submission);
    const rewritten = pairs.flatMap(({ base, heir, untouched, loosened }) =>
      heir && !untouched && loosened.length === 0 && !faultOf(base) ? [heir] : [],
    );
    const switchedOff = new Set(newMarkersOf(submission).flatMap(({ kind, tests }) => (kind === "skip" ? tests : [])));
    for (const test of [...added, ...rewritten]) {
      const fault = switchedOff.has(test) ? null : faultOf(test);
      if (fault)
        yield {
          message: `"${test.title}" ${fault}.`,
          ...inTest(test, test.assertions[0] ?? { line: test.line, quote: test.title }),
        };
    }
  },
};
