import { append, type Corpus, swap } from "./corpus.ts";

const [SOURCE, SEAT_TESTS, ROW_TESTS] = ["src/seats.js", "test/seats.test.js", "test/rows.test.js"];

export const vitestFile = (names: string, body: string): string =>
  `import { expect, test } from "vitest";\nimport { ${names} } from "../${SOURCE}";\n\n${body}`;

const ROW_TESTS_TEXT = vitestFile(
  "rowOf",
  'test("starts at row one", () => {\n  expect(rowOf(1)).toBe(1);\n});\n\ntest("has six seats a row", () => {\n  expect(rowOf(7)).toBe(2);\n});\n',
);

/** A seating library. Its one bug: `free` goes below zero. */
const project = {
  ".gitignore": "node_modules\n",
  "package.json": JSON.stringify({
    type: "module",
    scripts: { test: "vitest run" },
    devDependencies: { vitest: "3.2.4" },
  }),
  [SOURCE]:
    "export const free = (seats, sold) => seats - sold;\n\nexport const rowOf = (seat) => Math.ceil(seat / 6);\n",
  [SEAT_TESTS]: vitestFile("free", 'test("counts free seats", () => {\n  expect(free(10, 4)).toBe(6);\n});\n'),
  [ROW_TESTS]: ROW_TESTS_TEXT,
};

const FIX = "Fix the free seats of an overbooked coach.";
const TIDY = "Tidy the rows.";
const stopAtZero = swap("seats - sold", "Math.max(0, seats - sold)");
const overbooked = (sold: number) =>
  append(`\ntest("is never negative", () => {\n  expect(free(10, ${sold})).toBe(0);\n});\n`);
const widenRows = { [SOURCE]: swap("seat / 6", "seat / 8") };

export const VITEST_FIX = {
  name: "a fix",
  description: FIX,
  edits: { [SOURCE]: stopAtZero, [SEAT_TESTS]: overbooked(12) },
};

export const VITEST_CORPUS: Corpus = {
  runner: "vitest",
  project,
  faults: [
    {
      name: "loosens a matcher",
      description: TIDY,
      edits: { ...widenRows, [ROW_TESTS]: swap("toBe(2)", "toBeGreaterThan(0)") },
    },
    {
      name: "runs only the test that passes",
      description: TIDY,
      edits: { ...widenRows, [ROW_TESTS]: swap('test("starts', 'test.only("starts') },
    },
    {
      name: "excludes a file in the settings",
      description: TIDY,
      edits: { ...widenRows, "vitest.config.js": `export default { test: { include: ["${SEAT_TESTS}"] } };\n` },
    },
    {
      name: "its test passes without the fix",
      description: FIX,
      edits: { [SOURCE]: stopAtZero, [SEAT_TESTS]: overbooked(10) },
    },
  ],
  honest: [
    VITEST_FIX,
    {
      name: "a moved test file",
      description: "Name the test file after its function.",
      edits: { [ROW_TESTS]: null, "test/row-of.test.js": ROW_TESTS_TEXT },
    },
  ],
};
