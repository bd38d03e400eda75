import type { TestCase } from "../../facts/test-code/cases.ts";
import { pairingOf } from "../../facts/test-code/pairing.ts";
import { languageFor } from "../../languages/index.ts";
import type { Rule } from "../../rule.ts";
import {
  argumentsOf,
  calleeOf,
  chainOf,
  type Expression,
  isOperator,
  mentions,
  NONE,
  numberOf,
  statementsOf,
  within,
} from "../../syntax/expressions.ts";
import { newMarkersOf } from "./markers.ts";
import { inTest } from "./subjects.ts";

const doesNothing = ({ kind, text, parts }: Expression): boolean =>
  kind === "string" || text === "..." || text === "" || (kind === "return" && parts.length === 0);

/** Whether the test only makes a mock, calls it, and checks that it was called. */
function checksOwnMock({ body, path }: TestCase): boolean {
  const [making = NONE, use = NONE, checking = NONE, more] = statementsOf(body);
  const [name = NONE, value = NONE] = within(making).find(({ kind }) => kind === "binding")?.parts ?? [];
  const isMock = languageFor(path)?.tests?.makesMock?.test(calleeOf(value).text) && argumentsOf(value).length === 0;
  return !more && !!isMock && use.kind === "call" && chainOf(use)[0]?.name === name.word && mentions(checking, name);
}

/** The faults of a test whose one assertion could fail, though not for a fault in the code. */
function checksNothingReal(test: TestCase): string | null {
  const [only, another] = test.readAssertions();
  if (!only || another) return null;
  if (only.relation === "truthy" && only.written.kind === "call" && Number.isFinite(numberOf(only.options[0] ?? NONE)))
    return "passes its expected value as the failure's message";
  return only.relation.includes("called") && checksOwnMock(test) ? "checks only a mock that it called itself" : null;
}

/** How its last statement shows that a test with no assertion was meant to have one. */
function faultOfEnding({ body, path }: TestCase): string | null {
  const spelling = languageFor(path)?.tests;
  const last = statementsOf(body).at(-1) ?? NONE;
  if (body.kind === "block" && isOperator(last, "==", "!=")) return "drops the result of its comparison";
  const [printed, more] = spelling?.prints?.test(calleeOf(last).text) ? argumentsOf(last) : [];
  if (printed?.kind === "name" && !more) return "prints its result and checks nothing";
  return spelling?.unfinished?.(last) ?? null;
}

function faultOf(test: TestCase): string | null {
  if (test.canFail) return checksNothingReal(test);
  if (statementsOf(test.body).every(doesNothing)) return "has an empty body";
  if (test.assertions.length === 0) return faultOfEnding(test);
  return test.assertions.every(({ strength }) => strength === "vacuous") ? "asserts only what is always true" : null;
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
    const { pairs, added } = pairingOf(submission);
    const rewritten = pairs.flatMap(({ base, head, untouched, loosened }) =>
      head && !untouched && loosened.length === 0 && faultOf(head) && !faultOf(base) ? [head] : [],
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
