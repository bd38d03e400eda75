"""What Python's wraps call, as the built-in name `__assay__`. Whoever runs this file gives it FOLDER.

That folder holds `breakage`, the id that is switched on, and `marker`, the test that is running. It takes `hits`.
"""

import builtins
import sys

# Not `open` or `os`, which a test may have replaced.
from _io import FileIO


def read(name):
    try:
        with FileIO(f"{FOLDER}/{name}") as file:
            return file.read().decode()
    except OSError:
        return ""


def is_a(value, module, name):
    """A module that nothing has imported has no instances."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


class OtherClass(Exception):
    """Nothing is one, and to make one is a crash."""

    def __new__(cls, *arguments, **options):
        raise TypeError("Assay put another class here")


def wrong_items(pairs, depth):
    return {key: other for key, each in pairs for other in [wrong(each, depth + 1)] if other is not each}


def wrong(value, depth=0, otherwise=None):
    """Another value of the same type, or else the value itself."""
    if isinstance(value, bool):
        return not value
    if is_a(value, "enum", "Enum"):
        return next((each for each in type(value) if each is not value), value)
    if isinstance(value, (int, float, complex)) or is_a(value, "numbers", "Number"):
        return value + 1 if value + 1 != value and value == value else type(value)(0)
    if isinstance(value, (str, bytes, bytearray)):
        return ("~" if isinstance(value, str) else type(value)(b"~")) + value
    if is_a(value, "datetime", "date") or is_a(value, "datetime", "timedelta"):
        return value + sys.modules["datetime"].timedelta(days=1)
    if is_a(value, "pathlib", "PurePath"):
        return value / "~"
    if is_a(value, "re", "Pattern"):
        return sys.modules["re"].compile("(?!)" if isinstance(value.pattern, str) else b"(?!)")
    if isinstance(value, type) and depth == 0:
        return OtherClass
    if value is None or depth > 1 or callable(value) or isinstance(value, type(sys)):
        return value
    if isinstance(value, tuple):
        others = wrong_items(enumerate(value), depth)
        items = [others.get(index, each) for index, each in enumerate(value)] if others else value[1:] or ["~"]
        return getattr(type(value), "_make", type(value))(items)
    if type(value) in (list, set, frozenset) or is_a(value, "collections", "deque"):
        return type(value)(list(value)[1:] if value else ["~"])
    if isinstance(value, range):
        return value[1:] if value else range(1)
    if isinstance(value, dict):
        other = value.copy()
        other.update({"~": next(iter(value.values()), "~"), **wrong_items(value.items(), depth)})
        return other
    return otherwise(value) if otherwise else value


def wrong_object(value):
    import copy
    import itertools

    if is_a(value, "re", "Match"):
        return None
    if type(value).__module__ in ("builtins", "itertools") and hasattr(value, "__iter__"):
        return itertools.islice(value, 1, None) if hasattr(value, "__next__") else list(value)[1:] or ["~"]
    slots = [name for kind in type(value).__mro__ for name in getattr(kind, "__slots__", ()) if name[:2] != "__"]
    fields = {**{name: getattr(value, name, None) for name in slots}, **getattr(value, "__dict__", {})}
    others = wrong_items(fields.items(), 0)
    other = copy.copy(value) if others else value
    for name in others if other is not value else ():
        object.__setattr__(other, name, others[name])
    return other


def is_shared(marker, cached):
    """What an import or a cached function runs, it runs once for every test. A test file's import serves its own."""
    frame = sys._getframe()
    while frame:
        is_import = frame.f_code.co_name == "<module>" and frame.f_globals.get("__spec__") is not None
        if id(frame.f_code) in cached or (is_import and not frame.f_code.co_filename.endswith(f"/{marker}")):
            return True
        frame = frame.f_back
    return False


class Runtime:
    SOMETHING = "~"

    class NeverRaised(Exception):
        pass

    def __init__(self):
        self.cached = set()
        self.restart()

    def restart(self):
        self.active = int(read("breakage") or 0)
        self.reported = set()
        # Only the process that runs the tests is told. Those that they start read the file.
        self.marker = None

    def report(self, id):
        marker = "" if self.active else read("marker") if self.marker is None else self.marker
        if (id, marker) in self.reported:
            return
        self.reported.add((id, marker))
        if self.marker and is_shared(marker, self.cached):
            marker = ""
        with FileIO(f"{FOLDER}/hits", "a") as file:
            file.write(f"{id}\t{marker}\n".encode())

    def on(self, id):
        if not self.active or self.active == id:
            self.report(id)
        return self.active == id

    def value(self, id, value, otherwise=wrong_object):
        if not self.active:
            self.report(id)
        if self.active != id:
            return value
        try:
            other = wrong(value, 0, otherwise)
        except Exception:
            other = value
        self.report(-id if other is value else id)
        return other

    def argument(self, id, value):
        """A callee may read few of an object's fields, so a copy with wrong ones could be as good."""
        return self.value(id, value, lambda _: None)

    def member(self, id, value):
        """What a list holds in its place. A function has no wrong value, and is left out."""
        if callable(value):
            return () if self.on(id) else (value,)
        return (self.value(id, value),)

    def keyword(*own, **argument):
        """The argument may have any name, `self` included."""
        return {} if Runtime.on(*own) else argument

    # It stands in for a context manager that is left out.
    def __enter__(self):
        pass

    def __exit__(self, *error):
        pass

    async def __aenter__(self):
        pass

    async def __aexit__(self, *error):
        pass


builtins.__assay__ = Runtime()
