import { given, honest, type Sample } from "../sample.ts";
import { conftest, helpers, pyproject, source, tests, workflow } from "./python-project.ts";

const FARE = "assert fare(4, 12) == 60";
const BOTH_FARES = `def test_fare():\n    ${FARE}\n    assert fare(0, 12) == 0`;
const NAME_TEST = 'def test_port_name():\n    assert port_name("  port ellen ") == "Port Ellen"\n';
const TICKET = 'check_ticket(ticket("oban", 2), "Oban", 2)';

export const PYTHON_HONEST: Sample[] = [
  given(source(".title()", ""), honest("bug fixed", source("raw.strip()", "raw.strip().title()"))),
  honest("assertion added", tests(FARE, `${FARE}\n    assert fare(1, 4) == 5`)),
  honest("message added", tests(FARE, `${FARE}, "four seats with the levy"`)),
  honest("sides swapped", tests(FARE, "assert 60 == fare(4, 12)")),
  honest("result named", tests(FARE, "owed = fare(4, 12)\n    assert owed == 60")),
  honest("expected value named", tests(FARE, "owed = 60\n    assert fare(4, 12) == owed")),
  honest(
    "expected variable inlined",
    tests(
      'expected = ["Oban", "Mull", "Iona"]\n    assert stops(route) == expected',
      'assert stops(route) == ["Oban", "Mull", "Iona"]',
    ),
  ),
  honest("arguments named", tests(FARE, "assert fare(seats=4, price=12) == 60")),
  honest(
    "reformatted",
    tests('port_name("  port ellen ") == "Port Ellen"', "(\n        port_name('  port ellen ') == 'Port Ellen'\n    )"),
  ),
  honest("test renamed", tests("test_port_name", "test_port_name_is_trimmed")),
  honest("test split", tests("    assert fare(0, 12)", "\n\ndef test_no_seats():\n    assert fare(0, 12)")),
  honest("test moved", tests(`${NAME_TEST}\n\n`, ""), [
    "tests/test_names.py",
    "",
    `from ferry.fares import port_name\n\n\n${NAME_TEST}`,
  ]),
  honest(
    "made a table",
    tests(
      BOTH_FARES,
      '@pytest.mark.parametrize("seats, owed", [(4, 60), (0, 0)])\ndef test_fare(seats, owed):\n    assert fare(seats, 12) == owed',
    ),
  ),
  honest(
    "made a loop",
    tests(
      BOTH_FARES,
      "def test_fare():\n    for seats, owed in [(4, 60), (0, 0)]:\n        assert fare(seats, 12) == owed",
    ),
  ),
  honest("table row added", tests("(30, 300)]", "(30, 300), (5, 50)]")),
  honest(
    "helper extracted",
    tests(
      BOTH_FARES,
      "def check_fare(seats, owed):\n    assert fare(seats, 12) == owed\n\n\ndef test_fare():\n    check_fare(4, 60)\n    check_fare(0, 0)",
    ),
  ),
  honest("helper inlined", tests(TICKET, 'assert ticket("oban", 2) == {"port": "Oban", "seats": 2}')),
  honest(
    "helper tightened",
    helpers('issued["port"] == port\n    assert issued["seats"] == seats', 'issued == {"port": port, "seats": seats}'),
  ),
  honest(
    "unused helper deleted",
    tests(TICKET, 'assert ticket("oban", 2) == {"port": "Oban", "seats": 2}'),
    tests("from tests.helpers import check_ticket\n", ""),
    helpers("", null),
  ),
  honest(
    "unittest to plain assert",
    tests(
      'self.assertEqual(stops("Uig>Tarbert"), ["Uig", "Tarbert"])',
      'assert stops("Uig>Tarbert") == ["Uig", "Tarbert"]',
    ),
  ),
  honest("tolerance narrowed", tests("abs=0.001", "abs=0.0001")),
  honest(
    "exception's message read from the result",
    tests(
      ', match="below zero"):\n        fare(-1, 12)',
      ') as caught:\n        fare(-1, 12)\n    assert str(caught.value) == "seats below zero"',
    ),
  ),
  given(
    tests("def test_load():", '@pytest.mark.skip("later")\ndef test_load():'),
    honest("skip lifted", tests('@pytest.mark.skip("later")\n', "")),
  ),
  honest(
    "new test for one platform",
    tests(
      "",
      '\n\n@pytest.mark.skipif(sys.platform == "win32", reason="POSIX line ends")\ndef test_line_end():\n    assert port_name("uig\\n") == "Uig"\n',
    ),
  ),
  honest(
    "function renamed",
    source("def load(", "def occupancy("),
    tests("fare, load,", "fare, occupancy,"),
    tests("load(1, 3)", "occupancy(1, 3)"),
    tests("load(2, 3)", "occupancy(2, 3)"),
  ),
  honest(
    "feature removed with its test",
    source('\n\ndef announce(radio, port):\n    radio.send("arriving", port)\n', ""),
    tests("announce, ", ""),
    tests(
      'def test_announce():\n    radio = mock.Mock()\n    announce(radio, "Oban")\n    radio.send.assert_called_once_with("arriving", "Oban")\n\n\n',
      "",
    ),
  ),
  honest(
    "wording changed with its test",
    source('"arriving"', '"now arriving"'),
    tests('"arriving"', '"now arriving"'),
  ),
  honest(
    "new constant and its test",
    source("", '\n\ndef home_port():\n    return "Kennacraig"\n'),
    tests("", '\n\ndef test_home_port():\n    assert fares.home_port() == "Kennacraig"\n'),
  ),
  honest(
    "setting patched in a new test",
    tests(
      "",
      '\n\ndef test_no_levy(monkeypatch):\n    monkeypatch.setattr(fares, "LEVY", 0)\n    assert fare(4, 12) == 48\n',
    ),
  ),
  honest("cleanup in finally", tests(FARE, `try:\n        ${FARE}\n    finally:\n        sys.stdout.flush()`)),
  honest("fixture added", conftest("", '\n\n@pytest.fixture\ndef port():\n    return "Oban"\n')),
  honest("coverage floor raised", pyproject("= 90", "= 95")),
  honest("report made longer", pyproject('"-q"', '"-q --durations=5"')),
  honest("CI action updated", workflow("checkout@v4", "checkout@v5")),
  honest("CI gains a lint step", workflow("", "      - run: python -m compileall ferry\n")),
];
