import { expect, test } from "vitest";
import { outcomesOf } from "../../../../gate/facts/outcomes/outcomes.ts";
import { focusOf } from "../../../../gate/plan/focus.ts";
import { change, run, submission } from "../../../support/submission.ts";
import { editTests, patch } from "./sample.ts";

const FILE = "tests/test_a.py";
const OLD = `from a import f

LIMIT = 1


@pytest.mark.parametrize("n", [1])
def test_one(n):
    assert f(n) == LIMIT


def test_two():
    assert f(2) == 2
`;
const NEW_TEST = "\n\ndef test_three():\n    assert f(3) == 3\n";
const NEW_CLASS = '\n\nclass TestMore(Base):\n    """More."""\n\n    def test_four(self):\n        assert f(4)\n';
const focus = (text, ...others) => focusOf(submission({ changes: [change(FILE, OLD, text), ...others] }));

test.each([
  ["a new test and its import", `import os\n${OLD}${NEW_TEST}`, ["test_three"]],
  ["an edited test", OLD.replace("== 2", "== 4"), ["test_two"]],
  ["a new row", OLD.replace("[1]", "[1, 0]"), ["test_one"]],
  ["a new class, which may inherit tests", OLD + NEW_CLASS, ["TestMore", "test_four"]],
])("focuses on %s", (_, text, names) => {
  expect(focus(text)).toEqual({ [FILE]: names });
});

test.each([
  ["a shared value", OLD.replace("LIMIT = 1", "LIMIT = 2") + NEW_TEST, []],
  ["a fixture", OLD + NEW_TEST, [change("tests/conftest.py", "a = 1\n", "a = 2\n")]],
  ["data", OLD + NEW_TEST, [change("tests/data/rows.json", "[1]\n", "[1, 2]\n")]],
  ["another module's helper", OLD + NEW_TEST, [change("tests/test_b.py", "def help(): 1\n", "def help(): 2\n")]],
])("runs whole files when the patch also changes %s", (_, text, others) => {
  expect(focus(text, ...others)).toEqual({});
});

test("an old test that a focused cross-run skipped is judged by the base's own run", () => {
  const old = { a: "assert.equal(f(1), 2)" };
  const suite = {
    base: [run({ a: "failed" })],
    head: [run({ a: "passed", b: "passed" })],
    headTestsOnBase: [run({ a: "skipped", b: "passed" })],
  };
  const outcomes = outcomesOf(patch(suite, [editTests(old, { ...old, b: "assert.equal(f(2), 3)" })]));
  expect(outcomes.map(({ conclusion }) => conclusion)).toEqual(["fixed", "passing"]);
});
