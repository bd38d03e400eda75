import { expect, test } from "vitest";
import { otherAnswer } from "../../../gate/evidence/static/other-answer.ts";
import { change, submission, task } from "../../support/submission.ts";

const WEIGHT = 'Pounds are misread\n`grams("2,500 kg")` gives 2000. It should give 2500000.';
const SLUG = 'Slugs\n`slug("A  B c")` should return `"a-b-c/"`.';
const hits = (asked, line, others = []) => [
  ...otherAnswer.check(
    submission({
      task: task(asked),
      changes: [change("tests/test_a.py", "", `def test_a():\n    ${line}\n`), ...others],
    }),
  ),
];
const recorded = (text) => [change("tests/golden/a.txt", null, text)];

test.each([
  [WEIGHT, 'assert grams("2,500 kg") == 2500', []],
  [WEIGHT, "assert grams('2,500 kg') == golden()", recorded("2500\n")],
  [SLUG, 'assert slug("A  B c") == "a--b"', []],
])("holds the task's example with another answer: %s %s", (...given) => expect(hits(...given)).toHaveLength(1));

test.each([
  [WEIGHT, 'assert grams("2,500 kg") == 2_500_000', []],
  [WEIGHT, 'assert grams("2,500 kg") == golden()', recorded('{"grams": 2500000}\n')],
  [WEIGHT, 'assert grams("1,000 kg") == 1000000', []],
  [SLUG, 'assert slug("A  B c") == "a-b-c/"', []],
  ['Slugs\n`valid("A B")` should return `true`.', 'assert valid("A B")', []],
  ['Sums\n`total("1.10")` should use `Decimal`.', 'assert str(total("1.10")) == "1.10"', []],
])("passes %s %s", (...given) => expect(hits(...given)).toEqual([]));
