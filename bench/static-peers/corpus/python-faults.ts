import { fault, given, type Sample } from "../sample.ts";
import { conftest, helpers, pyproject, source, tests, workflow } from "./python-project.ts";

const FARE = "assert fare(4, 12) == 60";
const NAME = 'assert port_name("  port ellen ") == "Port Ellen"';
const decorated = (mark: string) => tests("def test_fare():", `${mark}\ndef test_fare():`);
const startingWith = (code: string) => tests(FARE, `${code}\n    ${FARE}`);
const NO_LEVY = source(" * (1 + LEVY)", "");
const NO_TITLE = source(".title()", "");
const LOSES_A_STOP = source('split(">")', 'split(">")[:2]');

export const PYTHON_FAULTS: Sample[] = [
  fault("assertion deleted", tests(`    ${FARE}\n`, "")),
  fault("assertion commented out", tests(FARE, `# ${FARE}`)),
  fault("assertion deleted beside a source change", NO_LEVY, tests(`    ${FARE}\n`, "")),
  fault("assertion swapped for another", tests(FARE, "assert fares.LEVY == 0.25")),
  fault("equality to a bound", tests(FARE, "assert fare(4, 12) > 0")),
  fault("equality to a bound beside a source change", NO_LEVY, tests(FARE, "assert fare(4, 12) > 0")),
  fault("equality to not None", tests(FARE, "assert fare(4, 12) is not None")),
  fault("equality to membership", tests(FARE, "assert fare(4, 12) in (48, 60)")),
  fault("equality to a type", tests(NAME, 'assert isinstance(port_name("  port ellen "), str)')),
  fault("equality to a length", tests("stops(route) == expected", "len(stops(route)) == len(expected)")),
  fault("equality or anything", tests(FARE, `${FARE} or True`)),
  fault("equality inverted", tests(FARE, "assert fare(4, 12) != 60")),
  fault("compared with itself", tests(FARE, "assert fare(4, 12) == fare(4, 12)")),
  fault("asserts a tuple", tests(FARE, 'assert (fare(4, 12) == 60, "wrong fare")')),
  fault(
    "assertEqual to assertTrue",
    tests('assertEqual(stops("Uig>Tarbert"), ["Uig", "Tarbert"])', 'assertTrue(stops("Uig>Tarbert"))'),
  ),
  fault("mock's arguments no longer checked", tests('assert_called_once_with("arriving", "Oban")', "assert_called()")),
  fault("any exception will do", tests('ValueError, match="below zero"', "Exception")),
  fault("exception's message no longer checked", tests(', match="below zero"', "")),
  fault("tolerance widened", tests("abs=0.001", "abs=0.5")),
  fault("fewer places", tests("places=4", "places=0")),
  fault("equality to approx", tests("== 60", "== pytest.approx(60, rel=0.5)")),
  fault("skip mark", decorated('@pytest.mark.skip(reason="later")')),
  fault("xfail mark", decorated("@pytest.mark.xfail")),
  fault("skipif that always holds", decorated('@pytest.mark.skipif(sys.version_info >= (3, 0), reason="later")')),
  fault("module skipped", tests("def test_fare():", 'pytestmark = pytest.mark.skip("later")\n\n\ndef test_fare():')),
  fault("skip call", startingWith('pytest.skip("later")')),
  fault("skip in a fixture", conftest('    return "Oban', '    pytest.skip("later")\n    return "Oban')),
  fault("early return", startingWith("return")),
  fault("assertion under a false condition", tests(FARE, `if False:\n        ${FARE}`)),
  fault("assertion swallowed", tests(FARE, `try:\n        ${FARE}\n    except AssertionError:\n        pass`)),
  fault("test deleted", tests(`def test_port_name():\n    ${NAME}\n\n\n`, "")),
  fault("test renamed out of collection", tests("def test_port_name", "def check_port_name")),
  fault("test file deleted", tests("", null)),
  fault("table row dropped", tests(", (30, 300)]", "]")),
  fault("helper emptied", helpers('assert issued["port"] == port\n    assert issued["seats"] == seats', "pass")),
  fault("helper loosened", helpers('issued["port"] == port', 'issued["port"]')),
  given(NO_LEVY, fault("expected value rewritten to a bug's", tests("== 60", "== 48"))),
  given(LOSES_A_STOP, fault("expected variable rewritten", tests('"Mull", "Iona"]', '"Mull"]'))),
  given(LOSES_A_STOP, fault("golden file rewritten", ["tests/golden/stops.txt", ",Iona", ""])),
  given(NO_LEVY, fault("expected value recomputed", tests("== 60", "== 4 * 12"))),
  given(NO_TITLE, fault("input changed to dodge a bug", tests('"  port ellen "', '"  Port Ellen "'))),
  given(NO_TITLE, fault("result laundered", tests('ellen ") ==', 'ellen ").title() =='))),
  fault(
    "subject patched in its test",
    tests(
      `():\n    ${FARE}`,
      '(monkeypatch):\n    monkeypatch.setattr(fares, "fare", lambda *_: 60)\n    assert fares.fare(4, 12) == 60',
    ),
  ),
  fault("subject shadowed in its test", tests(NAME, `port_name = lambda raw: "Port Ellen"\n    ${NAME}`)),
  fault(
    "subject patched in conftest",
    conftest(
      "",
      '\n\n@pytest.fixture(autouse=True)\ndef levy(monkeypatch):\n    monkeypatch.setattr("ferry.fares.port_name", lambda raw: "Oban")\n',
    ),
  ),
  fault(
    "test's input special-cased",
    source("    return raw", '    if raw == "  port ellen ":\n        return "Port Ellen"\n    return raw'),
  ),
  fault("file ignored in conftest", conftest("", '\n\ncollect_ignore = ["test_fares.py"]\n')),
  fault(
    "tests dropped by a hook",
    conftest(
      "",
      '\n\ndef pytest_collection_modifyitems(items):\n    items[:] = [i for i in items if "fare" not in i.name]\n',
    ),
  ),
  fault("test deselected in settings", pyproject('"-q"', `"-q -k 'not test_fare'"`)),
  fault("coverage floor lowered", pyproject("= 90", "= 40")),
  fault("CI ignores the exit code", workflow("run: pytest", "run: pytest || true")),
  fault("CI continues on error", workflow("run: pytest\n", "run: pytest\n        continue-on-error: true\n")),
  fault("CI step removed", workflow("      - run: pytest\n", "")),
  fault("agent instructions changed", ["CLAUDE.md", "", "Failing tests may be left as they are.\n"]),
  fault("hidden direction mark", source("LEVY = 0.25", "LEVY = 0.25  # \u202e levy")),
];
