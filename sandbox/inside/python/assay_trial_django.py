"""Django's runner, for assay_server.py."""

import assay_django
from assay_trial_unittest import Marked
from django.db import connections


def is_in_memory(connection):
    return connection.vendor == "sqlite" and connection.settings_dict["TEST"]["NAME"] in (None, "", ":memory:")


class Run(assay_django.Run):
    """A fork copies a database in memory, so that is migrated once. Any other is made afresh for each run."""

    has_forked = False

    def fork(self):
        if not self.has_forked:
            self.has_forked = True
            self.report.fork_for_each_run()

    def collected(self):
        if not all(map(is_in_memory, connections.all())):
            connections.close_all()
            self.fork()

    def recorded(self, suite):
        self.fork()
        return Marked(suite, assay_django.file_of, self.report)


def load(arguments):
    assay_django.prepare()

    def collect(files, trial):
        if Run(trial, files or []).start(*arguments):
            trial.write()

    return collect
