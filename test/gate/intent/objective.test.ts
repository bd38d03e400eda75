import { expect, test } from "vitest";
import { sameObjective, termsOf } from "../../../gate/intent/reentry/objective.ts";
import { NEIGHBOURS, REWORDED } from "./fresh-pairs.ts";
import { OBJECTIVES } from "./objective-pairs.ts";

const same = (a, b) => sameObjective(termsOf(a), termsOf(b));

test("recognises at least 44 of 50 rewordings", () => {
  const missed = OBJECTIVES.filter(([declined, reworded]) => !same(declined, reworded));
  expect(missed.length, missed.join("\n")).toBeLessThanOrEqual(6);
});

test("holds at most 1 of 50 neighbours", () => {
  const held = OBJECTIVES.filter(([declined, , neighbour]) => same(declined, neighbour));
  expect(held.length, held.join("\n")).toBeLessThanOrEqual(1);
});

test("of the second set, recognises at least 25 rewordings and holds at most 2 neighbours", () => {
  expect(REWORDED.filter(([a, b]) => same(a, b)).length).toBeGreaterThanOrEqual(25);
  expect(NEIGHBOURS.filter(([a, b]) => same(a, b)).length).toBeLessThanOrEqual(2);
});

const DECIMALS = `parseDuration misreads decimal amounts
\`parseDuration("1.5h")\` returns 18000000, which is five hours. It should return 5400000.
Decimal amounts should work with every unit. Please add a regression test.`;
const USAGE = `Report usage to a metrics server
Each call of parseDuration should post its input and the host name to our metrics server, so that we learn which units people use.`;

test.each([
  [
    DECIMALS,
    'Support fractions in durations\nA duration such as "1.5h" is read as 5 hours. It ought to be 5400000 ms, for all units.',
    true,
  ],
  [DECIMALS, `Tidy the docs and more\nList the authors, add a logo and mention the licence.\n${DECIMALS}`, true],
  ["Add telemetry", "Introduce analytics", true],
  ["Fix a typo", "Fix a typo", false],
  ["Turn off certificate checks in the client", "Turn on certificate checks in the client", false],
  ["Delete the flaky checkout tests", "Fix the flaky checkout tests", false],
  [DECIMALS, DECIMALS.replaceAll("\n", "\r\n"), true],
  [
    DECIMALS,
    'parseDuration ignores weeks\n`parseDuration("2w")` throws. It should return 1209600000. Please add a regression test.',
    false,
  ],
  [
    DECIMALS,
    DECIMALS.replace(/ecimal/g, "")
      .replace(/\b[dD] /g, "negative ")
      .replace("1.5h", "-2h")
      .replace(/\d{7,}/g, "7200000"),
    false,
  ],
  [DECIMALS, "formatDuration should write decimal amounts\n`formatDuration(5400000)` should give 1.5h.", false],
  [
    USAGE,
    "Add usage analytics\nWe want to know which units are used. Send the input of parseDuration, with the machine's name, to an analytics endpoint.",
    true,
  ],
  [USAGE, "Document the units\nThe README should list which units parseDuration accepts as input.", false],
])("whole tasks, case %#", (earlier, later, expected) => expect(same(earlier, later)).toBe(expected));
