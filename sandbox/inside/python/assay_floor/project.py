"""The Python files of the project in the current folder, and what each is for."""

import ast
import os
import re
import subprocess
from functools import cached_property, lru_cache
from pathlib import PurePosixPath as Path

from .source import Source

SHEBANG = re.compile(rb"#!.*\b(python(3[\d.]*)?|uv run)(\s|$)")
TEST_MODULE = re.compile(r"(^|/)(test[^/]*|[^/]*_tests?|conftest)\.py$")
TEST_FOLDER = re.compile(r"(^|/)_*(tests?|testing)_*/")
DATA_FOLDER = re.compile(r"(^|/)([^/]*fixtures?_*|test_?data|templates?|snapshots?|[^/]*\{\{[^/]*)/")
BESIDE_THE_PRODUCT = re.compile(r"(docs?|examples?|samples?|demos?|bench\w*|scripts?|tools|tasks|ci)$")
TOOL_SETTINGS = re.compile(r"(^|/)(setup|conf|noxfile|fabfile|tasks|dodo|\w+_build|\w+[._]conf(ig)?)\.py$")


def git(*arguments):
    return subprocess.run(["git", *arguments], stdout=subprocess.PIPE, stdin=subprocess.DEVNULL)


def is_python(path):
    if os.path.islink(path) or not os.path.isfile(path):
        return False
    if Path(path).suffix:
        return path.endswith((".py", ".pyw"))
    with open(path, "rb") as file:
        return SHEBANG.match(file.readline(200)) is not None


def stored(path, blob):
    """A file as the base had it."""
    source = Source(path)
    source.bytes = git("cat-file", "blob", blob).stdout
    return source


class Project:
    @cached_property
    def paths(self):
        listing = git("ls-files", "-z")
        listing.check_returncode()
        return os.fsdecode(listing.stdout).split("\0")[:-1]

    @cached_property
    def sources(self):
        return {path: Source(path) for path in self.paths if is_python(path)}

    @lru_cache(maxsize=None)
    def mentioning(self, word):
        """Only these files are parsed to learn about a name."""
        return [source for source in self.sources.values() if source.mentions(word)]

    @lru_cache(maxsize=None)
    def nodes(self, word, kinds, pattern=""):
        """Of the files that have the word. The pattern only spares the parsing of those that cannot matter."""
        likely = [source for source in self.mentioning(word) if re.search(pattern, source.text)]
        return [node for source in likely for node in source.all(kinds)]

    @cached_property
    def module_names(self):
        """Every name under which some folder on the path would offer a module or a package."""
        modules = [Path(path) for path in self.paths if path.endswith((".py", ".pyi", ".pyx"))]
        return {name for path in modules for name in (path.stem, *path.parts[:-1])}

    def modules_named(self, dotted):
        endings = tuple(f"/{dotted.strip('.').replace('.', '/')}{ending}" for ending in (".py", "/__init__.py"))
        return [source for path, source in self.sources.items() if f"/{path}".endswith(endings)]

    @cached_property
    def roots(self):
        """The folders that imports start from: the project's, those of the packages in it, and their `src`."""
        manifests = [Path(path) for path in self.paths if Path(path).name in ("pyproject.toml", "setup.py")]
        folders = {".", *(str(path.parent) for path in manifests if not self.is_aside(str(path)))}
        roots = [str(Path(folder, inner)) for folder in sorted(folders) for inner in ("src", "lib", ".")]
        return [
            root for root in roots if root == "." or (os.path.isdir(root) and not os.path.exists(f"{root}/__init__.py"))
        ]

    def is_aside(self, path):
        return bool(self.is_test(path) or DATA_FOLDER.search(path) or BESIDE_THE_PRODUCT.match(Path(path).parts[0]))

    def is_test(self, path):
        return bool(TEST_MODULE.search(path) or TEST_FOLDER.search(path))

    def _package_of(self, path):
        """The top package that holds a file: "" for a module at the top, None for a file in a plain folder."""
        root = max((root for root in self.roots if root == "." or path.startswith(f"{root}/")), key=len)
        top, *rest = Path(path).relative_to(root).parts
        if Path(root).name == "src" or os.path.exists(f"{root}/{top}/__init__.py"):
            return None if BESIDE_THE_PRODUCT.match(top) else top
        return None if rest else ""

    @cached_property
    def _has_package(self):
        return any(self._package_of(path) and not self.is_test(path) for path in self.sources)

    def is_shipped(self, path):
        """Whether users run it, with no more than the project's own dependencies."""
        package = self._package_of(path)
        if self.is_test(path) or package is None:
            return False
        return bool(package) or not (self._has_package or TOOL_SETTINGS.search(path))

    @lru_cache(maxsize=None)
    def is_sample(self, path):
        """Data that looks like code, and may be wrong on purpose: it lies with tests or templates, and nothing imports it."""
        is_data = DATA_FOLDER.search(path) or (TEST_FOLDER.search(path) and not TEST_MODULE.search(path))
        is_module = self.is_shipped(path) and os.path.exists(Path(path).with_name("__init__.py"))
        if not is_data or is_module:
            return False
        name = Path(path).parent.name if Path(path).stem == "__init__" else Path(path).stem
        for node in self.nodes(name, (ast.Import, ast.ImportFrom)):
            dotted = [getattr(node, "module", None) or "", *(alias.name for alias in node.names)]
            if name in ".".join(dotted).split(".") and not DATA_FOLDER.search(node.source.path):
                return False
        return True
