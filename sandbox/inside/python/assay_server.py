"""Runs tests on one breakage after another. Usage: assay_server.py FRAMEWORK [ITS ARGUMENTS]

The server loads the framework, and none of the project. It forks a session, which collects the tests with nothing
broken, and in turn forks for each run. A breakage that collecting reaches gets a new session, collected under it.
"""

import gc
import importlib
import json
import os
import py_compile
import signal
import socket
import sys
import time
import warnings
from contextlib import suppress
from pathlib import Path

from assay_caches import shared_hits, worth_repeating
from assay_trial import FOLDER, REPORT, TIMES, TREE, Trial

HITS, BREAKAGE = FOLDER / "hits", FOLDER / "breakage"
DIALOGUE = 3
# Of the time that is left, for tests that are to run twice.
REPEATS_SHARE = 1 / 8


def end_group(leader):
    with suppress(ProcessLookupError):
        os.killpg(leader, signal.SIGKILL)


def read_times():
    return json.loads(TIMES.read_text() or "{}")


class Session:
    """The server's end. A session says `ready`, and for each request the id of the process that runs it, then `done`."""

    def __init__(self, collect, files, deadline):
        self.files = files
        self.socket, theirs = socket.socketpair()
        self.pid = os.fork()
        if self.pid == 0:
            try:
                os.setpgid(0, 0)
                os.close(DIALOGUE)
                self.socket.close()
                quiet = os.open(os.devnull, os.O_WRONLY)
                os.dup2(quiet, 1)
                os.dup2(quiet, 2)
                collect(files, Trial(theirs))
            finally:
                os._exit(0)
        theirs.close()
        self.lines = self.socket.makefile("r")
        try:
            self.is_ready = self.hear(deadline) == "ready"
        except socket.timeout:
            self.end()
            raise
        self.hits = HITS.read_bytes()
        self.reached = {row.partition(b"\t")[0].decode() for row in self.hits.splitlines()}

    def hear(self, deadline):
        self.socket.settimeout(max(deadline - time.monotonic(), 0.001))
        return self.lines.readline().strip()

    def covers(self, files):
        return self.is_ready and (self.files is None or (files is not None and set(files) <= set(self.files)))

    def run(self, tests, deadline, patience, twice):
        deadline = min(deadline, time.monotonic() + patience)
        if not self.is_ready:
            return
        self.is_ready = False
        self.socket.sendall(json.dumps([tests, twice]).encode() + b"\n")
        worker = int(self.hear(deadline) or self.pid)
        try:
            self.is_ready = self.hear(deadline) == "done"
        except socket.timeout:
            # A file that has timed out cannot be read again.
            self.lines = self.socket.makefile("r")
            end_group(worker)
            self.is_ready = self.hear(time.monotonic() + 1) == "done"
            raise
        finally:
            end_group(worker)

    def end(self):
        end_group(self.pid)
        os.waitpid(self.pid, 0)


class Server:
    def __init__(self, collect):
        self.collect = collect
        self.kept = None

    def build(self, paths):
        self.drop()
        return {"errors": [{"path": path, "line": line} for path in paths for line in compile_again(Path(TREE, path))]}

    def test(self, files, tests, seconds, patience, isFirstRun):
        """`seconds` are for it all, and `patience` for the tests once they are collected."""
        TIMES.write_text("{}")
        REPORT.write_text("")
        deadline = time.monotonic() + seconds
        try:
            self.run(files, tests, deadline, patience)
        except socket.timeout:
            return {"report": None, "times": {}}
        answer = {"report": REPORT.read_text("utf-8"), "times": read_times()}
        if isFirstRun:
            self.look_behind_caches(files, tests or [], answer["times"], deadline)
        return answer

    def look_behind_caches(self, files, own, times, deadline):
        hits, left = HITS.read_text("utf-8"), deadline - time.monotonic()
        tests = worth_repeating(hits, times, own, left * REPEATS_SHARE)
        if not tests:
            return
        TIMES.write_text("{}")
        with suppress(socket.timeout):
            self.run(files, tests, deadline, min(left / 2, 2 + 4 * sum(times[test] for test in tests)), twice=True)
        HITS.write_text(hits + shared_hits(hits + HITS.read_text("utf-8"), read_times()), "utf-8")

    def run(self, files, tests, deadline, patience, twice=False):
        breakage = BREAKAGE.read_text()
        if not (self.kept and self.kept.covers(files)):
            self.keep_session(files, breakage, deadline)
        HITS.write_bytes(self.kept.hits if breakage == "0" else b"")
        if breakage not in self.kept.reached:
            return self.kept.run(tests, deadline, patience, twice)
        session = Session(self.collect, files, deadline)
        try:
            session.run(tests, deadline, patience, twice)
        finally:
            session.end()

    def keep_session(self, files, breakage, deadline):
        known = self.kept and self.kept.files
        self.drop()
        BREAKAGE.write_text("0")
        self.kept = Session(self.collect, sorted({*known, *files}) if known and files else files, deadline)
        BREAKAGE.write_text(breakage)

    def drop(self):
        if self.kept:
            self.kept.end()
        self.kept = None


def compile_again(path):
    """Gives the line of a wrap that Python refuses. Any other error is for the tests to meet."""
    # Python takes a file of the same size and second for the same file.
    for compiled in (path.parent / "__pycache__").glob(f"{path.stem}.*.pyc"):
        compiled.unlink()
    try:
        with warnings.catch_warnings(record=True):
            py_compile.compile(str(path), doraise=True)
    except py_compile.PyCompileError as error:
        line = getattr(error.exc_value, "lineno", None)
        return [line] if line and b"__assay__." in b"".join(path.read_bytes().split(b"\n")[line - 1 : line]) else []
    return []


def main(framework, *arguments):
    gc.disable()
    server = Server(importlib.import_module(f"assay_trial_{framework}").load(arguments))
    gc.enable()
    for line in open(DIALOGUE, encoding="utf-8", closefd=False):
        request = json.loads(line)
        answer = server.build(**request) if "paths" in request else server.test(**request)
        with open(DIALOGUE, "w", closefd=False) as out:
            print(json.dumps(answer), file=out)


if __name__ == "__main__":
    main(*sys.argv[1:])
