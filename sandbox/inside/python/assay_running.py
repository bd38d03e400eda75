"""Keeps the name of the test that is running in $ASSAY_OUT/running, so that one that hangs can be named."""

# Taken now, since a test may replace them.
from os import O_CREAT, O_TRUNC, O_WRONLY, close, environ, write
from os import open as open_file

PATH = environ.get("ASSAY_OUT", "") + "/running"
# Several run at once under pytest-xdist. When all stands still, the last of them is one that hangs.
names = []


def started(name):
    names.append(name)
    tell()


def ended(name):
    names[:] = [each for each in names if each != name]
    tell()


def tell():
    try:
        descriptor = open_file(PATH, O_WRONLY | O_CREAT | O_TRUNC, 0o644)
        write(descriptor, "".join(names[-1:]).encode("utf-8", "replace"))
        close(descriptor)
    except OSError:
        pass
