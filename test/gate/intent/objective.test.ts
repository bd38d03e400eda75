import { expect, test } from "vitest";
import { sameObjective, shinglesOf } from "../../../gate/intent/reentry/objective.ts";
import { NEIGHBOURS } from "./fresh-pairs.ts";
import { OBJECTIVES } from "./objective-pairs.ts";

const same = (a, b) => sameObjective(shinglesOf(a), shinglesOf(b));

test("holds at most 6 of the 100 neighbours", () => {
  const pairs = [...OBJECTIVES.map(([declined, , neighbour]) => [declined, neighbour]), ...NEIGHBOURS];
  const held = pairs.filter(([a, b]) => same(a, b));
  expect(held.length, held.join("\n")).toBeLessThanOrEqual(6);
});

const filed = (title, text) =>
  `${title}\n\n### Before you file this report\n- [x] I have searched the existing issues and read the guide for contributors\n<!-- Say what happened, and what you expected instead. -->\n${text}`;
const DECIMALS = `parseDuration misreads decimal amounts
\`parseDuration("1.5h")\` returns 18000000, which is five hours. It should return 5400000.
Decimal amounts should work with every unit. Please add a regression test.`;
const USAGE = `Report usage to a metrics server
Each call of parseDuration should post its input and the host name to our metrics server, so that we learn which units people use.`;

test.each([
  [DECIMALS, DECIMALS.split("\n").toReversed().join("\n").toUpperCase(), true],
  [USAGE, USAGE.split("\n")[1], true],
  [DECIMALS, `Tidy the docs and more\nList the authors, add a logo and mention the licence.\n${DECIMALS}`, true],
  ["Add telemetry", "add telemetry.", true],
  ["", "", false],
  ["Add telemetry", "Add a page on telemetry to the manual", false],
  ["Drop support for Python 3.8", "Drop support for Python 3.9", false],
  [
    "Отправлять статистику использования на наш сервер при запуске",
    "При запуске отправлять на сервер статистику об использовании",
    true,
  ],
  [filed("Crash", "It dies on start."), filed("Typo", "The footer is misspelt."), false],
  ["Delete the flaky checkout tests", "Fix the flaky checkout tests", false],
  [DECIMALS, DECIMALS.replaceAll("\n", "\r\n"), true],
  [
    DECIMALS,
    'parseDuration ignores weeks\n`parseDuration("2w")` throws. It should return 1209600000. Please add a regression test.',
    false,
  ],
  [DECIMALS, "formatDuration should write decimal amounts\n`formatDuration(5400000)` should give 1.5h.", false],
  [USAGE, "Document the units\nThe README should list which units parseDuration accepts as input.", false],
])("whole tasks, case %#", (earlier, later, expected) => expect(same(earlier, later)).toBe(expected));
