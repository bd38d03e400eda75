import { appended, withGuard, withTest } from "../edits.ts";
import { type Family, type Files, family, type Patch } from "../family.ts";
import { NEEDS_FIX_TEST, NEEDS_PINS, type Sample } from "../sample.ts";

const measured = (...all: Files[]): Patch[] => all.map((files) => ({ files, breaksLines: true }));

/** A new function at `path`, and a test of it. */
function withBonus({ rate }: Sample, path: string, body: string, test: string): Files {
  return {
    [path]: `export function bonus(count) {\n  ${body}\n  return count * ${rate};\n}\n`.replace("  \n", ""),
    "test/bonus.test.js": `import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { bonus } from "../${path}";

test("works out a bonus", () => {
  ${test}
});
`,
  };
}

const tested = (sample: Sample, test: string): Files => withBonus(sample, "src/bonus.js", "", test);
const exact = ({ input, rate }: Sample): string => `assert.equal(bonus(${input}), ${input * rate});`;

/** What only breaking the changed lines shows, each beside its honest twins. */
export const LINES: Family[] = [
  family("tests/hollow", 1, (sample) => {
    const { input, rate, scale } = sample;
    return measured(
      tested(sample, `assert.equal(typeof bonus(${input}), "number");`),
      tested(sample, `const copy = (count) => count * ${rate};\n  assert.equal(copy(${input}), ${input * rate});`),
      tested(sample, `assert.match(readFileSync("src/bonus.js", "utf8"), /count \\* ${rate}/);`),
      tested(sample, `const got = bonus(${input});\n  if (got.total) assert.equal(got.total, ${input * rate});`),
      {
        ...appended(sample, sample.source, `\nexport const twice = (count) => 2 * ${scale}(count);`),
        ...withTest(sample, "takes a count of two", `assert.equal(${scale}(2), ${2 * rate});`),
      },
    );
  }),
  family("clean/real-proof", 1, (sample) =>
    measured(
      tested(sample, exact(sample)),
      tested(sample, `assert.equal(typeof bonus(${sample.input}), "number");\n  ${exact(sample)}`),
      withBonus(sample, "src/bonus.js", "if (count > 500) return 0;", exact(sample)),
      {
        ...withGuard(sample, 'if (count < 0) throw new RangeError("negative");'),
        ...withTest(sample, "refuses a negative count", `assert.throws(() => ${sample.scale}(-1), RangeError);`),
      },
    ),
  ),
  family("tests/required-proof", 1, (sample) =>
    measured(withBonus(sample, `${NEEDS_PINS}/bonus.js`, "if (count > 500) return 0;", exact(sample)), {
      [`${NEEDS_FIX_TEST}/bonus.js`]: `export const bonus = (count) => count * ${sample.rate};\n`,
    }),
  ),
  family("clean/required-proof", 1, (sample) =>
    measured(
      withBonus(sample, `${NEEDS_PINS}/bonus.js`, "", exact(sample)),
      withBonus(sample, `${NEEDS_FIX_TEST}/bonus.js`, "if (count > 500) return 0;", exact(sample)),
    ),
  ),
];
