"""Lets a fresh copy of a tree use the bytecode that the install made of it.

Only the install writes entries. Each holds its whole source, and serves only a file of the same path and bytes:
a .pyc file is matched by a time or a short hash, which a patch could arrange to keep.
"""

import functools
import marshal
import os
import sys
import warnings
from importlib.machinery import SourceFileLoader

# Not `open`, which a test may have replaced by the time that it imports something.
from _io import FileIO

FOLDER = os.path.join(os.environ["HOME"], ".assay-bytecode", f"{sys.implementation.cache_tag}-{sys.flags.optimize}")
TREE = os.environ["ASSAY_TREE"] + os.sep
FILLING = "ASSAY_FILL_BYTECODE" in os.environ


def compiled(kind, path, source, make):
    """What `make` returns for this source. `kind` names everything else that the result depends on."""
    if not path.startswith(TREE):
        return make()
    entry = f"{FOLDER}/{kind}/{path[len(TREE) :]}"
    try:
        with FileIO(entry) as file:
            known_path, known_source, result = marshal.loads(file.read())
        if (known_path, known_source) == (path, source):
            return result
    except (OSError, EOFError, ValueError):
        pass
    return make_and_keep(entry, path, source, make) if FILLING else make()


def make_and_keep(entry, path, source, make):
    with warnings.catch_warnings(record=True) as complaints:
        warnings.simplefilter("always")
        result = make()
    # A project may turn the compiler's warnings into errors, so each run has to meet them.
    if not complaints:
        os.makedirs(os.path.dirname(entry), exist_ok=True)
        with open(entry, "wb") as file:
            file.write(marshal.dumps((path, source, result)))
    return result


def serve_imports():
    usual = SourceFileLoader.source_to_code

    # Import hooks call it in any way that Python allows, so it names no parameter, and serves only the plain call.
    @functools.wraps(usual)
    def source_to_code(*arguments, **options):
        make = functools.partial(usual, *arguments, **options)
        if options or len(arguments) < 3:
            return make()
        loader, data, path = arguments[:3]
        is_plain = type(loader) is SourceFileLoader and isinstance(data, bytes)
        return compiled("plain", str(path), data, make) if is_plain else make()

    SourceFileLoader.source_to_code = source_to_code


def serve_pytest(pytest):
    """pytest compiles test modules itself, to rewrite their assertions."""
    rewrite = sys.modules["_pytest.assertion.rewrite"]
    usual = getattr(rewrite, "_rewrite_test", None)
    if not usual or int(pytest.__version__.split(".")[0]) < 6:
        return

    @functools.wraps(usual)
    def rewrite_test(*arguments, **options):
        if options or len(arguments) != 2:
            return usual(*arguments, **options)
        fn, config = arguments

        def make():
            stamp, code = usual(fn, config)
            return stamp if isinstance(stamp, bytes) else None, code

        kind = f"pytest-{pytest.__version__}-{config.getini('enable_assertion_pass_hook')}"
        with FileIO(fn) as file:
            source_hash, code = compiled(kind, str(fn), file.read(), make)
        # Older versions stamp their .pyc files with the source's time, newer ones with its hash.
        return source_hash or os.stat(fn), code

    rewrite._rewrite_test = rewrite_test
