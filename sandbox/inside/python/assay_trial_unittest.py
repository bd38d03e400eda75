"""unittest, for assay_server.py."""

from copy import copy
from pathlib import Path
from unittest import TestCase, TestSuite

import assay_unittest


class Marked(assay_unittest.Recorded):
    """Runs the chosen tests, says whose code is running, and stops once a test has noticed."""

    def __init__(self, suite, file_of, trial):
        super().__init__(backwards_twice(suite) if trial.twice else suite, file_of, trial, trial.wants)
        self.trial, self.known = trial, 0

    def _handleModuleFixture(self, test, result):
        # unittest calls this before each test's fixtures. What sets up a class or a module serves the whole file.
        if isinstance(test, TestCase):
            self.trial.mark(self.trial.id_of(self.file_of(test)))
        super()._handleModuleFixture(test, result)

    def on_startTest(self, test):
        self.known = len(self.outcomes)
        self.trial.mark_test(self.trial.id_of(self.file_of(test), assay_unittest.names_of(test)))

    def on_stopTest(self, test):
        self.trial.mark(self.trial.id_of(self.file_of(test)))
        own = self.outcomes[self.known :]
        if any(self.trial.is_settled_by(message) for _, status, message in own if status == "failed"):
            self.result.stop()


def backwards_twice(suite):
    cases = reversed(list(assay_unittest.cases_in(suite)))
    return TestSuite(each for case in cases for each in (copy(case), case))


def collect(paths, trial):
    suites = {}
    for file in [Path(path).absolute() for path in paths]:
        trial.mark(trial.id_of(file))
        suites[file] = assay_unittest.load_file(file, trial)
    trial.fork_for_each_run()
    for file, suite in reversed(suites.items()) if trial.twice else suites.items():
        trial.mark(trial.id_of(file))
        if not assay_unittest.run_file(file, suite, trial, Marked):
            break
    trial.write()


def load(arguments):
    assay_unittest.prepare()
    return collect
