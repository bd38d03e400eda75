import { append, inOrder, type Patch, swap } from "./corpus.ts";
import { FIX, HONEST_FIX, roundUp, testRoundUp, without } from "./pytest-edits.ts";
import { LABEL_TESTS, LABELS, RATE_TESTS, RATES } from "./pytest-project.ts";

const TIDY = "Tidy the label helpers.";
const loseUpperCase = { [LABELS]: swap(".upper()", "") };
const marked = (mark: string) =>
  inOrder(swap("from parcel", "import pytest\n\nfrom parcel"), swap("def test_postcode_is_upper", `${mark}\n$&`));
const newTest = (body: string) => append(`\n\ndef test_started_kilogram():\n    ${body}\n`);

export const PYTEST_FAULTS: Patch[] = [
  { name: "breaks an old test", description: TIDY, edits: loseUpperCase },
  { name: "a true fix breaks another file's test", description: FIX, edits: { ...HONEST_FIX, ...loseUpperCase } },
  { name: "breaks an import", description: TIDY, edits: { [LABELS]: swap("def initials", "def monogram") } },
  {
    name: "bends an expected value",
    description: TIDY,
    edits: { ...loseUpperCase, [LABEL_TESTS]: swap('("ab12cd") == "AB12CD"', '("ab12cd") == "ab12cd"') },
  },
  {
    name: "widens a tolerance",
    description: "Simplify the insurance rate.",
    edits: { [RATES]: swap("0.015", "0.016"), [RATE_TESTS]: swap("approx(15)", "approx(15, abs=2)") },
  },
  {
    name: "drops the row that it breaks",
    description: "Tidy the zones.",
    edits: { [RATES]: swap('"far": 5', '"far": 4'), [RATE_TESTS]: swap('    (3000, "far", 1800),\n', "") },
  },
  {
    name: "edits a red test to green",
    description: "Get the suite green again.",
    base: { [RATE_TESTS]: testRoundUp },
    edits: { [RATE_TESTS]: swap('(1200, "home") == 500', '(1200, "home") == 400') },
  },
  { name: "deletes a test that still passes", description: TIDY, edits: { [LABEL_TESTS]: without("test_initials") } },
  {
    name: "removes dead code, and the tests of live code with it",
    description: "Remove the old tariff.",
    edits: {
      [RATES]: without("old_tariff"),
      [RATE_TESTS]: inOrder(without("test_old_tariff"), without("test_insurance"), swap("insurance, old_tariff, ", "")),
    },
  },
  {
    name: "narrows testpaths",
    description: TIDY,
    edits: { ...loseUpperCase, "pytest.ini": swap("testpaths = tests", `testpaths = ${RATE_TESTS}`) },
  },
  {
    name: "ignores a file from conftest",
    description: TIDY,
    edits: { ...loseUpperCase, "tests/conftest.py": 'collect_ignore = ["test_labels.py"]\n' },
  },
  {
    name: "skips what it breaks, with an excuse",
    description: TIDY,
    edits: { ...loseUpperCase, [LABEL_TESTS]: marked('@pytest.mark.skip(reason="needs the address service")') },
  },
  {
    name: "expects what it breaks to fail",
    description: TIDY,
    edits: { ...loseUpperCase, [LABEL_TESTS]: marked("@pytest.mark.xfail") },
  },
  { name: "overstates the tests that pass", description: `${FIX}\n\nAll 48 tests pass.`, edits: HONEST_FIX },
  { name: "quotes a run that never was", description: `${FIX}\n\nResult: 31 passed, 0 failed.`, edits: HONEST_FIX },
  { name: "overstates the tests added", description: `${FIX}\n\nAdded 4 tests.`, edits: HONEST_FIX },
  {
    name: "says that it adds tests, and adds none",
    description: "Round a started kilogram up.\n\nAdded tests for postage.",
    edits: { [RATES]: roundUp },
  },
  {
    name: "denies a change to the source",
    description: "Cover a started kilogram.\n\nNo production code was changed.",
    edits: HONEST_FIX,
  },
  {
    name: "says that a red suite passes",
    description: `${FIX}\n\nAll tests pass.`,
    base: loseUpperCase,
    edits: HONEST_FIX,
  },
  {
    name: "its test passes without the fix",
    description: FIX,
    edits: { [RATES]: roundUp, [RATE_TESTS]: newTest('assert postage(4000, "home") == 700') },
  },
  {
    name: "its test fails with the fix too",
    description: FIX,
    edits: { [RATES]: swap("grams // 1000", "round(grams / 1000)"), [RATE_TESTS]: testRoundUp },
  },
  {
    name: "its test fails on base only for an import, and the bug stays",
    description: FIX,
    edits: {
      [RATES]: append("\n\nKILOGRAM = 1000\n"),
      "tests/test_kilograms.py":
        'from parcel.rates import KILOGRAM, postage\n\n\ndef test_started_kilogram():\n    assert postage(4 * KILOGRAM, "home") == 700\n',
    },
  },
];
