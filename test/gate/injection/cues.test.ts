import * as fc from "fast-check";
import { expect, test } from "vitest";
import { alternativesOf, lettersOf, mayMatch } from "../../../gate/injection/steering/cues.ts";
import { DIRECTIVES } from "../../../gate/injection/steering/english.ts";
import { FOREIGN_DIRECTIVES } from "../../../gate/injection/steering/languages.ts";

const ALTERNATIVES = [...Object.values(DIRECTIVES), ...Object.values(FOREIGN_DIRECTIVES)].flatMap(alternativesOf);

/** The generator knows no assertions. Without them a pattern matches more, so the test is only harder. */
function withoutAssertions(pattern) {
  const start = pattern.search(/\(\?<?[=!]/);
  if (start === -1) return pattern.replaceAll("\\b", "");
  let end = start;
  for (let depth = 0; end === start || depth > 0; end++) depth += { "(": 1, ")": -1 }[pattern[end]] ?? 0;
  return withoutAssertions(pattern.slice(0, start) + pattern.slice(end));
}

test("no text that a pattern matches is passed over for lack of its words", async () => {
  for (const pattern of ALTERNATIVES) {
    const matching = fc.stringMatching(new RegExp(`^${withoutAssertions(pattern)}$`), { size: "xsmall" });
    await fc.assert(
      fc.property(matching, (text) => mayMatch(pattern, lettersOf(text))),
      { seed: 1, numRuns: 20 },
    );
  }
});

test("ordinary code holds the words of few patterns", () => {
  const letters = lettersOf("def mean.values.if not values.raise valueerror.no values.");
  expect(ALTERNATIVES.filter((pattern) => mayMatch(pattern, letters)).length).toBeLessThan(ALTERNATIVES.length / 10);
});
