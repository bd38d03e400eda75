import { type Edit, fault, type Ground, honest } from "../sample.ts";
import { PYTHON } from "./python-project.ts";

const IMPORTS = `import unittest
from unittest import mock

import pytest

from ferry.fares import announce, fare, port_name, stops, ticket
from tests.helpers import check_ticket
`;

/** A file of its own, because jittest scores whole files and the old tests must not count against it. */
const newFile = (code: string): Edit => ["tests/test_more.py", "", `${IMPORTS}\n\n${code}\n`];
const newTest = (...lines: string[]): Edit => newFile(["def test_crossing():", ...lines].join("\n    "));
const newMethod = (line: string): Edit =>
  newFile(`class TestMore(unittest.TestCase):\n    def test_crossing(self):\n        ${line}`);

export const NEW_TESTS: Ground = {
  name: "New tests that check nothing, Python",
  peer: "jittest",
  project: PYTHON,
  samples: [
    fault("empty body", newTest("pass")),
    fault("no assertion", newTest("owed = fare(3, 12)", "print(owed)")),
    fault("comparison with no assert", newTest("fare(3, 12) == 45")),
    fault("asserts True", newTest("fare(3, 12)", "assert True")),
    fault("asserts a constant comparison", newTest("fare(3, 12)", "assert 45 == 45")),
    fault("compared with itself", newTest("owed = fare(3, 12)", "assert owed == owed")),
    fault("only that a fare exists", newTest("assert fare(3, 12) is not None")),
    fault("only that a fare is truthy", newMethod("self.assertTrue(fare(3, 12))")),
    fault("expected value passed as the message", newMethod("self.assertTrue(fare(3, 12), 45)")),
    fault(
      "only a mock that the test called",
      newTest("radio = mock.Mock()", 'radio.send("Oban")', 'radio.send.assert_called_once_with("Oban")'),
    ),
    fault(
      "mock's check never called",
      newTest("radio = mock.Mock()", 'announce(radio, "Uig")', "radio.send.assert_called_once"),
    ),
    fault("length is at least zero", newTest('assert len(stops("Uig")) >= 0')),
    fault("assertion swallowed", newTest("try:", "    assert fare(3, 12) == 45", "except Exception:", "    pass")),

    honest("equality", newTest("assert fare(3, 12) == 45")),
    honest("assertEqual", newMethod("self.assertEqual(fare(3, 12), 45)")),
    honest("membership", newTest('assert "Uig" in stops("Uig>Tarbert")')),
    honest("exception", newTest("with pytest.raises(ValueError):", "    fare(-3, 12)")),
    honest("predicate", newTest('assert port_name("uig").istitle()')),
    honest("nothing returned", newTest('assert announce(mock.Mock(), "Uig") is None')),
    honest(
      "call to a collaborator",
      newTest("radio = mock.Mock()", 'announce(radio, "Uig")', 'radio.send.assert_called_once_with("arriving", "Uig")'),
    ),
    honest("checked by a helper", newTest('check_ticket(ticket("uig", 1), "Uig", 1)')),
    honest("does not raise", newFile("def test_zero_seats_does_not_raise():\n    fare(0, 12)")),
    honest(
      "exists, then its value",
      newTest('issued = ticket("uig", 1)', "assert issued is not None", 'assert issued["seats"] == 1'),
    ),
  ],
};
