"""pytest, for assay_server.py."""

import assay_pytest
import pytest
from _pytest.runner import runtestprotocol


class Plugin:
    def __init__(self, trial):
        self.trial = trial

    @pytest.hookimpl(tryfirst=True)
    def pytest_load_initial_conftests(self, early_config, args):
        # The messages are the same, and no source is parsed for them.
        args.append("--tb=no")
        if early_config.pluginmanager.hasplugin("xdist"):
            args.extend(["-n0", "--dist=no"])

    def pytest_sessionstart(self, session):
        self.session = session
        self.root = str(session.config.rootdir)
        # These would carry one run's failures into the next.
        for name in ["lfplugin", "nfplugin", "stepwiseplugin"]:
            session.config.pluginmanager.set_blocked(name)

    def place_of(self, node):
        return assay_pytest.place_of(self.root, node.nodeid)

    def pytest_collectstart(self, collector):
        is_file = isinstance(collector, pytest.Module) and not isinstance(collector, pytest.Package)
        if is_file or "::" not in collector.nodeid:
            self.trial.mark(self.trial.id_of(self.place_of(collector)[0]) if is_file else "")

    @pytest.hookimpl(hookwrapper=True)
    def pytest_collection_modifyitems(self):
        self.trial.mark("")
        yield

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtestloop(self, session):
        by_id = [(self.trial.id_of(*self.place_of(item)), item) for item in session.items]
        self.trial.fork_for_each_run()
        if self.trial.chosen is not None:
            session.items[:] = [item for id, item in by_id if id in self.trial.chosen]
        if self.trial.twice:
            session.items.reverse()
        yield

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_protocol(self, item):
        id = self.trial.id_of(*self.place_of(item))
        if self.trial.twice:
            self.trial.mark_test(id)
            # Only the test's own fixtures are torn down.
            runtestprotocol(item, log=False, nextitem=item.parent)
        self.trial.mark_test(id)
        yield

    @pytest.hookimpl(hookwrapper=True)
    def pytest_fixture_setup(self, fixturedef, request):
        """A fixture that tests share is made during the first of them."""
        own = __assay__.marker
        if fixturedef.scope != "function":
            is_of_file = fixturedef.scope in ("class", "module")
            self.trial.mark(self.trial.id_of(self.place_of(request.node)[0]) if is_of_file else "")
        yield
        if __assay__.marker != own:
            self.trial.mark(own)

    def pytest_runtest_logreport(self, report):
        if report.failed and self.trial.is_settled_by(assay_pytest.message_of(report)):
            self.session.shouldfail = "A test has noticed."


def load(arguments):
    assay_pytest.prepare()

    def collect(files, trial):
        only = [f"--assay-only={path}" for path in files or []]
        assay_pytest.run(trial, [*only, *arguments], [Plugin(trial)])

    return collect
