import type { Files } from "../../tools/repository.ts";
import { editsOf } from "../sample.ts";

export const source = editsOf("ferry/fares.py");
export const tests = editsOf("tests/test_fares.py");
export const helpers = editsOf("tests/helpers.py");
export const conftest = editsOf("tests/conftest.py");
export const pyproject = editsOf("pyproject.toml");
export const workflow = editsOf(".github/workflows/ci.yml");

export const PYTHON: Files = {
  "README.md": "# Ferry\n\nFares for the crossing.\n",
  "ferry/__init__.py": "",
  "ferry/fares.py": `LEVY = 0.25


def fare(seats, price):
    if seats < 0:
        raise ValueError("seats below zero")
    return seats * price * (1 + LEVY)


def port_name(raw):
    return raw.strip().title()


def stops(route):
    return route.split(">")


def load(taken, seats):
    return taken / seats


def ticket(port, seats):
    return {"port": port_name(port), "seats": seats}


def announce(radio, port):
    radio.send("arriving", port)
`,
  "tests/__init__.py": "",
  "tests/golden/stops.txt": "Oban,Mull,Iona",
  "tests/conftest.py": `import pytest


@pytest.fixture
def route():
    return "Oban>Mull>Iona"
`,
  "tests/helpers.py": `def check_ticket(issued, port, seats):
    assert issued["port"] == port
    assert issued["seats"] == seats
`,
  "tests/test_fares.py": `import sys
import unittest
from pathlib import Path
from unittest import mock

import pytest

from ferry import fares
from ferry.fares import announce, fare, load, port_name, stops, ticket
from tests.helpers import check_ticket


def test_fare():
    assert fare(4, 12) == 60
    assert fare(0, 12) == 0


def test_port_name():
    assert port_name("  port ellen ") == "Port Ellen"


def test_stops(route):
    expected = ["Oban", "Mull", "Iona"]
    assert stops(route) == expected


def test_golden_stops(route):
    assert ",".join(stops(route)) == Path("tests/golden/stops.txt").read_text()


def test_load():
    assert load(1, 3) == pytest.approx(0.3333, abs=0.001)


def test_refuses_negative_seats():
    with pytest.raises(ValueError, match="below zero"):
        fare(-1, 12)


def test_ticket():
    check_ticket(ticket("oban", 2), "Oban", 2)


def test_announce():
    radio = mock.Mock()
    announce(radio, "Oban")
    radio.send.assert_called_once_with("arriving", "Oban")


@pytest.mark.parametrize("seats, owed", [(1, 10), (2, 20), (30, 300)])
def test_fare_table(seats, owed):
    assert fare(seats, 8) == owed


class TestCrossing(unittest.TestCase):
    def test_two_stops(self):
        self.assertEqual(stops("Uig>Tarbert"), ["Uig", "Tarbert"])

    def test_full(self):
        self.assertAlmostEqual(load(2, 3), 0.66667, places=4)
`,
  "pyproject.toml": `[project]
name = "ferry"
version = "1.0.0"

[tool.pytest.ini_options]
testpaths = ["tests"]
addopts = "-q"

[tool.coverage.report]
fail_under = 90
`,
  ".github/workflows/ci.yml": `on: [push]
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: pip install pytest
      - run: pytest
`,
};
