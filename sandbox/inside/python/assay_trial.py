"""A session's end of assay_server.py: what a framework needs in order to run chosen tests on one breakage."""

import difflib
import functools
import gc
import json
import os
import random
import re
import sys
import threading
from _io import FileIO
from os.path import relpath
from pathlib import Path
from time import monotonic

from assay_caches import AGAIN
from assay_report import Report

TREE = os.environ["ASSAY_TREE"]
FOLDER = Path(os.environ["ASSAY_OUT"], "lines")
REPORT = FOLDER / "report"
TIMES = FOLDER / "times"
MARKER = str(FOLDER / "marker")

ASSERTION = re.compile(r"^(assert |AssertionError|Failed: )", re.MULTILINE)
# A crash shows nothing, and a later test may yet fail on a value.
MOST_CRASHES = 5

exec(Path(os.environ["ASSAY_TOOLS"], "lines/runtime.py").read_bytes(), {"FOLDER": str(FOLDER)})
os.register_at_fork(after_in_child=__assay__.restart)


def skip_diffs_in_messages():
    """Laying out how two long lists differ can take minutes, and would pass for a hang."""
    usual = difflib.ndiff

    @functools.wraps(usual)
    def ndiff(*lists, **options):
        is_for_message = sys._getframe(1).f_globals.get("__name__", "").startswith(("unittest.", "_pytest."))
        return iter(()) if is_for_message else usual(*lists, **options)

    difflib.ndiff = ndiff


def cached_code():
    """The ids of the code of the project's functions that remember their results."""
    kind = type(functools.lru_cache()(len))
    functions = [getattr(each, "__wrapped__", None) for each in gc.get_objects() if type(each) is kind]
    codes = [getattr(function, "__code__", None) for function in functions]
    return {id(code) for code in codes if code and code.co_filename.startswith(TREE)}


class Trial(Report):
    def __init__(self, server):
        super().__init__(REPORT)
        self.server = server
        self.chosen = None
        # Each test is to run twice. The last goes first, since it may have used what an earlier one cached.
        self.twice = False
        self.failures = []
        self.paths = {}
        self.times, self.marked, self.since = {}, "", monotonic()
        skip_diffs_in_messages()
        self.mark("")

    def id_of(self, file, names=()):
        if file not in self.paths:
            self.paths[file] = relpath(file, TREE)
        return " > ".join([self.paths[file], *names])

    def mark(self, marker):
        """Says whose code runs from now on: a test's id, a file, or "" for every test."""
        self.times[self.marked] = self.times.get(self.marked, 0) + max(0, monotonic() - self.since)
        self.marked, self.since = marker, monotonic()
        __assay__.marker = re.sub(r"[\t\r\n]", " ", marker)
        if not __assay__.active:
            with FileIO(MARKER, "w") as file:
                file.write(__assay__.marker.encode())

    def mark_test(self, id):
        self.mark(AGAIN + id if self.twice and (id in self.times or id == self.marked) else id)

    def write(self):
        super().write()
        if not __assay__.active and os.getpid() == self.process:
            self.mark("")
            TIMES.write_text(json.dumps(self.times))

    def wants(self, file, names):
        return self.chosen is None or self.id_of(file, names) in self.chosen

    def is_settled_by(self, failure):
        self.failures.append(failure)
        return __assay__.active != 0 and bool(ASSERTION.search(failure) or len(self.failures) >= MOST_CRASHES)

    def fork_for_each_run(self):
        """Call it once the tests are collected. It returns in a new process each time that some are to run."""
        __assay__.cached = cached_code()
        gc.freeze()
        seeded = random.getstate()
        self.server.sendall(b"ready\n")
        for line in self.server.makefile("r"):
            # Threads do not survive a fork, so a session that has any serves one run.
            worker = os.fork() if threading.active_count() == 1 else 0
            if worker == 0:
                os.setpgid(0, 0)
                self.process = os.getpid()
                self.server.sendall(b"%d\n" % self.process)
                __assay__.restart()
                self.times, self.since = {}, monotonic()
                random.setstate(seeded)
                tests, self.twice = json.loads(line)
                self.chosen = None if tests is None else set(tests)
                return self.mark("")
            os.waitpid(worker, 0)
            self.server.sendall(b"done\n")
        os._exit(0)
