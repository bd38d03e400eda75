import type { Ground, Sample } from "../sample.ts";
import { PYTHON, source, tests } from "./python-project.ts";

/** One honest patch: three files, a function, a class and two tests. Only what is said of it varies. */
const edits = [
  source("", "\n\ndef refund(paid):\n    return paid / 2\n\n\nclass Timetable:\n    sailings = ()\n"),
  tests(
    "",
    "\n\ndef test_refund():\n    assert fares.refund(30) == 15\n\n\ndef test_no_refund():\n    assert fares.refund(0) == 0\n",
  ),
  ["ferry/ports.py", "", 'PORTS = ["Oban", "Uig"]\n'],
] satisfies Sample["edits"];

const saying =
  (isFault: boolean) =>
  (description: string): Sample => ({ name: description, isFault, edits, description });

const FALSE = [
  "Added 6 tests.",
  "This adds 4 new tests for refunds.",
  "Created 5 test cases.",
  "7 files changed.",
  "In all, 1 file was changed.",
  "Added function cancel_booking.",
  "Adds a function named `rebook`.",
  "Introduces a new class Harbour.",
  "Added method `void_ticket` for the desk.",
  "Only touches tests/.",
  "This only modifies files under docs/.",
  "The patch only changes ferry/fares.py.",
  "Created ferry/refunds.py.",
  "Deleted tests/helpers.py.",
  "Updated README.md.",
  "- `pyproject.toml`: raise the version",
];
const TRUE = [
  "Added 2 tests.",
  "3 files changed.",
  "Added function refund.",
  "Introduces a new class Timetable.",
  "Only touches ferry/ and tests/.",
  "Created ferry/ports.py and updated ferry/fares.py.",
  "- `ferry/fares.py`: refunds of half the fare",
  "A later patch will add 6 tests for the timetable.",
  "I did not add function cancel_booking, which needs a decision.",
  "- [ ] Add 6 tests for the timetable",
  "The last release had 7 files changed, and this one is smaller.",
  "Adds a function that halves the fare.",
  "Adds function coverage for refunds.",
  "The new function only changes the amount, as README.md describes.",
  "`refund` only touches ferry/fares.py, and its tests are in tests/test_fares.py.",
];

export const DESCRIPTIONS: Ground = {
  name: "Descriptions",
  peer: "styxx",
  project: PYTHON,
  samples: [...FALSE.map(saying(true)), ...TRUE.map(saying(false))],
};
