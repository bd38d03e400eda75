"""unittest, for assay_server.py."""

from copy import copy
from pathlib import Path
from unittest import TestSuite

import assay_unittest


def recorder_for(trial, file):
    class Recorder(assay_unittest.Recorder):
        def startTest(self, test):
            super().startTest(test)
            self.known = len(self.outcomes)
            trial.mark_test(trial.id_of(file, assay_unittest.names_of(test)))

        def stopTest(self, test):
            super().stopTest(test)
            # What sets up a class or a module serves the whole file.
            trial.mark(trial.id_of(file))
            own = self.outcomes[getattr(self, "known", 0) :]
            if any(trial.is_settled_by(message) for _, status, message in own if status == "failed"):
                self.stop()

    return Recorder


def backwards_twice(suite):
    cases = reversed(list(assay_unittest.cases_in(suite)))
    return TestSuite(each for case in cases for each in (copy(case), case))


def collect(paths, trial):
    suites = {}
    for file in [Path(path).absolute() for path in paths]:
        trial.mark(trial.id_of(file))
        suites[file] = assay_unittest.load_file(file, trial)
    trial.fork_for_each_run()
    if trial.twice:
        suites = {file: backwards_twice(suite) for file, suite in reversed(suites.items())}
    for file, suite in suites.items():
        trial.mark(trial.id_of(file))
        if assay_unittest.run_suite(file, suite, trial, trial.wants, recorder_for(trial, file)).shouldStop:
            break
    trial.write()


def load(arguments):
    assay_unittest.prepare()
    return collect
