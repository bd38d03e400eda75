"""A repeat or a cross-run needs only the tests that the patch wrote. $ASSAY_FOCUS names them, by file."""

import json
import os

FOCUS = {
    os.path.join(os.environ["ASSAY_TREE"], path): set(names)
    for path, names in json.loads(os.environ.get("ASSAY_FOCUS", "{}")).items()
}


def is_wanted(file, names):
    """`names` are the test's own and those of its classes."""
    wanted = FOCUS.get(str(file))
    return wanted is None or not wanted.isdisjoint(names)
