import type { Corpus, Patch } from "./corpus.ts";
import { FIX, HONEST_FIX } from "./pytest-edits.ts";
import { PYTEST_PROJECT } from "./pytest-project.ts";
import { VITEST_CORPUS, VITEST_FIX, vitestFile } from "./vitest-corpus.ts";

/** A generated project with an honest fix to time. */
export interface Suite extends Pick<Corpus, "runner" | "project"> {
  name: string;
  fix: Patch;
}

const SLOW_FILES = 20;

const PYTEST_WORK = `import time

from parcel.labels import postcode


def test_many_postcodes():
    end = time.process_time() + 0.3
    while time.process_time() < end:
        assert postcode("a b") == "AB"
`;
const VITEST_WORK = vitestFile(
  "rowOf",
  `test("seats a crowd", () => {
  const end = process.cpuUsage().user + 220_000;
  while (process.cpuUsage().user < end) for (let seat = 1; seat < 1e5; seat++) rowOf(seat);
  expect(rowOf(6)).toBe(1);
});
`,
);

/** The same suite with more files, which compute. The fix does not touch them. */
function slowed(suite: Suite, pathOf: (index: number) => string, work: string): Suite {
  const files = Array.from({ length: SLOW_FILES }, (_, index) => [pathOf(index), work]);
  return { ...suite, name: `${suite.runner}, slow`, project: { ...suite.project, ...Object.fromEntries(files) } };
}

const pytest: Suite = {
  name: "pytest, tiny",
  runner: "pytest",
  project: PYTEST_PROJECT,
  fix: { name: "a fix", description: FIX, edits: HONEST_FIX },
};
const vitest: Suite = { ...VITEST_CORPUS, name: "vitest, tiny", fix: VITEST_FIX };

export const SUITES = [
  pytest,
  slowed(pytest, (index) => `tests/test_load_${index}.py`, PYTEST_WORK),
  vitest,
  slowed(vitest, (index) => `test/load-${index}.test.js`, VITEST_WORK),
];
