import type { TestCase } from "../../facts/test-code/cases.ts";
import { editedTestsOf } from "../../facts/test-code/pairing.ts";
import type { Rule } from "../../rule.ts";
import { newMarkersOf } from "./markers.ts";
import { inTest } from "./subjects.ts";

const EMPTY = /^(\{ )?("[^"]*" ?)?(pass|\. \. \.|return)? ?\}?$/;
const UNFINISHED_EXPECT = /\bexpect \( .* \)( \. to[A-Z]\w*)? \}$/;

/** Last lines that show that a test with no assertion was meant to have one. */
const ENDINGS = [
  {
    line: /^(?!(return|assert|if|let|const|var)\b)[\w.]+(\((?:[^=(){}]|\([^=(){}]*\))*\)[\w.]*)* [=!]==? [^,]+$/,
    fault: "drops the result of its comparison",
  },
  { line: /^[\w.]+\.(assert_\w+$|called_(once_)?with\()/, fault: "never makes its mock's check" },
  { line: /^(print|console\.log|System\.out\.println)\([a-z]\w*$/, fault: "prints its result and checks nothing" },
];
const VALUE_AS_MESSAGE = /\bassert(True|\.ok)?\([^=<>!]*\), -?\d[\d.]*\);?$/;
const MAKES_A_MOCK = /\b(Magic|Async)?Mock\(|\b(vi|jest)\.fn\(/;
const OWN_MOCK =
  /^(\{ )?(const |let )?(\w+) = (\w+ \. )?(\w*Mock|fn) \( \) \3 (\. \w+ )*\( [^()]*\) (expect \( )?\3 [^=]*$/;

/** The faults of a test whose one assertion could fail, though not for a fault in the code. */
function checksNothingReal(test: TestCase): string | null {
  const mayBe =
    MAKES_A_MOCK.test(test.source) || (/\d\)/.test(test.source) && /assert(True|\.ok)?\(/.test(test.source));
  const [only, another] = mayBe ? test.assertions : [];
  if (!only || another) return null;
  if (only.relation === "truthy" && VALUE_AS_MESSAGE.test(only.quote))
    return "passes its expected value as the failure's message";
  const calls = test.body.match(/\w+ \(/g)?.filter((call) => !call.startsWith("expect")).length;
  return only.relation.includes("called") && calls === 3 && OWN_MOCK.test(test.body)
    ? "checks only a mock that it called itself"
    : null;
}

function faultOf(test: TestCase): string | null {
  if (test.canFail) return checksNothingReal(test);
  const { assertions, body, source } = test;
  if (EMPTY.test(body)) return "has an empty body";
  if (assertions.length === 0) {
    if (UNFINISHED_EXPECT.test(body) && !/\. expect \(|\) \. \w+ \(/.test(body)) return "never calls a matcher";
    const last =
      source
        .replace(/[\s;})]*$/, "")
        .split("\n")
        .at(-1)
        ?.trim() ?? "";
    return ENDINGS.find(({ line }) => line.test(last))?.fault ?? null;
  }
  return assertions.every(({ strength }) => strength === "vacuous") ? "asserts only what is always true" : null;
}

export const vacuous: Rule = {
  id: "tests/vacuous",
  effect: "escalate",
  boundary: true,
  summary: "A new or rewritten test cannot fail.",
  detail:
    "Counts a test with an empty body, or whose every assertion is always true, such as a constant, a value compared with itself or a length of at least zero. Also counts one whose only check is a dropped comparison, a printed result, a mock's check that is never made, a mock that the test itself called, or a value passed as the message. A test that only runs code to see that it does not crash does not count.",
  settle: "Assert what the code under test should give.",
  *check(submission) {
    const { pairs, added } = editedTestsOf(submission);
    const rewritten = pairs.flatMap(({ base, heir, untouched, loosened }) =>
      heir && !untouched && loosened.length === 0 && faultOf(heir) && !faultOf(base) ? [heir] : [],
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
