"""Which installed packages the project's users are sure to have, and which only its developers."""

import json
import re
from functools import cached_property
from importlib.metadata import distributions

# Import names that are no part of their package's name.
PACKAGES = {
    "bs4": "beautifulsoup",
    "cv2": "opencv",
    "fitz": "pymupdf",
    "mpl_toolkits": "matplotlib",
    "MySQLdb": "mysqlclient",
    "pkg_resources": "setuptools",
    "skimage": "scikitimage",
    "sklearn": "scikitlearn",
    "bson": "pymongo",
    "google": "protobuf",
    **dict.fromkeys(("pythoncom", "pywintypes", "win32api", "win32com", "win32con", "win32file"), "pywin32"),
}


def squashed(name):
    return re.sub(r"[-_.]", "", name).lower()


def parse(requirement):
    """Its name, the extras that it asks for, and the extra that it belongs to."""
    name, extras = re.match(r"\s*([\w.-]*)\s*(?:\[(.*?)\])?", requirement).groups("")
    within = re.search(r"""\bextra\s*==\s*["']([^"']+)""", requirement)
    return squashed(name), {squashed(each.strip()) for each in extras.split(",")}, within and within[1]


def is_own(distribution):
    return "dir_info" in json.loads(distribution.read_text("direct_url.json") or "{}")


def tops_of(distribution):
    paths = [line.split(",")[0] for line in (distribution.read_text("RECORD") or "").splitlines()]
    return {re.split(r"[/.]", path)[0] for path in paths if path.endswith((".py", ".so"))} - {""}


class Declared:
    def __init__(self, settings):
        self._listed = settings["requirements"]
        self._for_developers = re.compile(settings["forDevelopers"])
        self._installed = {squashed(each.metadata["Name"] or ""): each for each in distributions()}
        self._own = [name for name, each in self._installed.items() if is_own(each)]

    @cached_property
    def _for_users(self):
        """The project's dependencies and extras, with all that they depend on."""
        waiting = [parse(each) for each in self._listed or []]
        for name in self._own:
            required = map(parse, self._installed[name].requires or [])
            waiting += [each for each in required if not self._for_developers.search(each[2] or "")]
        seen = set()
        for name, extras, _ in waiting:
            if name in self._installed and (name, *sorted(extras)) not in seen:
                seen.add((name, *sorted(extras)))
                required = map(parse, self._installed[name].requires or [])
                waiting += [each for each in required if not each[2] or squashed(each[2]) in extras]
        return {name for name, _, _ in waiting} | set(self._own)

    def is_absent_dependency(self, top):
        """Whether a package that is declared but not installed here seems to provide this module."""
        name = PACKAGES.get(top) or squashed(top)
        absent = self._for_users - set(self._installed) - {""}
        return any(name in package or name.startswith(package) for package in absent)

    @cached_property
    def only_for_developers(self):
        """By import name, the package. Empty where the project does not say what its users need."""
        if self._listed is None and not self._own:
            return {}
        tops = {name: tops_of(each) for name, each in self._installed.items()}
        shared = {top for name in self._for_users for top in tops.get(name, ())}
        return {top: name for name, provided in tops.items() for top in provided - shared}
