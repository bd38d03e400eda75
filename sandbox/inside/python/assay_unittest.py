"""Runs test modules with unittest. Usage: assay_unittest.py REPORT FILE..."""

import importlib
import os
import sys
import traceback
import unittest
from pathlib import Path

import assay_bytecode
from assay_focus import is_wanted
from assay_report import Report


def import_file(file):
    """Imports a module by the name that discovery would give it."""
    top = next(folder for folder in file.parents if not (folder / "__init__.py").exists())
    if str(top) not in sys.path:
        sys.path.insert(1, str(top))
    module = importlib.import_module(dotted_name(file, top))
    if Path(module.__file__ or "") == file:
        return module
    # Another folder has a module of that name.
    return importlib.import_module(dotted_name(file, Path.cwd()))


def dotted_name(file, top):
    return ".".join(file.relative_to(top).with_suffix("").parts)


def cases_in(suite):
    for test in suite:
        yield from cases_in(test) if isinstance(test, unittest.TestSuite) else [test]


def names_of(test):
    method = getattr(test, "_testMethodName", "runTest")
    return [test.id()] if method == "runTest" else [type(test).__name__, method]


def describe(error):
    return "".join(traceback.format_exception_only(*error[:2]))


class Recorder(unittest.TextTestResult):
    """Keeps what happened to each test, and to the classes and modules that failed to set up or tear down."""

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.outcomes = []

    def addSuccess(self, test):
        super().addSuccess(test)
        self.outcomes.append((test, "passed", ""))

    def addError(self, test, err):
        super().addError(test, err)
        self.outcomes.append((test, "failed", describe(err)))

    def addFailure(self, test, err):
        super().addFailure(test, err)
        self.outcomes.append((test, "failed", describe(err)))

    def addSubTest(self, test, subtest, err):
        super().addSubTest(test, subtest, err)
        self.outcomes.append((test, "failed", describe(err)) if err else (test, "passed", ""))

    def addUnexpectedSuccess(self, test):
        super().addUnexpectedSuccess(test)
        self.outcomes.append((test, "failed", "It was expected to fail."))


def affected_by(subject, cases):
    """A failed fixture is reported under a name such as `setUpClass (module.Class)`."""
    if isinstance(subject, unittest.TestCase):
        return [subject]
    scope = subject.id().partition("(")[2].rstrip(")")
    return [case for case in cases if case.id().startswith(scope + ".")]


def load_file(file, report):
    try:
        return unittest.defaultTestLoader.loadTestsFromModule(import_file(file), pattern="test*.py")
    except unittest.SkipTest:
        pass
    except (Exception, SystemExit):
        traceback.print_exc()
        report.add(file, [], "broken", describe(sys.exc_info()))
    return unittest.TestSuite()


def run_suite(file, suite, report, wants=is_wanted, recorder=Recorder):
    cases = list(cases_in(suite))
    wanted = [case for case in cases if wants(file, names_of(case))]
    if len(wanted) < len(cases):
        suite = unittest.TestSuite(wanted)
    result = unittest.TextTestRunner(resultclass=recorder).run(suite)
    outcomes = [(case, *outcome) for subject, *outcome in result.outcomes for case in affected_by(subject, cases)]
    decided = {id(case) for case, *_ in outcomes}
    for case, status, message in outcomes + [(case, "skipped", "") for case in cases if id(case) not in decided]:
        report.add(file, names_of(case), status, message)
    return result


def prepare():
    sys.path[0] = os.getcwd()
    del sys.argv[1:]
    assay_bytecode.serve_imports()


def main(report_path, *paths):
    prepare()
    report = Report(report_path)
    for file in [Path(path).absolute() for path in paths]:
        if run_suite(file, load_file(file, report), report).shouldStop:
            sys.exit("A test stopped the run.")
    report.write()
    return int(any(result["status"] in ("failed", "broken") for result in report.results.values()))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
