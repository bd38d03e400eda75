"""One file's text and syntax tree."""

import ast
import re
import warnings
from functools import cached_property, lru_cache

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)


def last_name(node):
    """`c` of `a.b.c`, `a.b.c()` and `a.b.c[d]`."""
    if isinstance(node, ast.Call):
        return last_name(node.func)
    if isinstance(node, ast.Subscript):
        return last_name(node.value)
    return getattr(node, "id", None) or getattr(node, "attr", None)


def names_in(node):
    return {last_name(each) for each in ast.walk(node) if isinstance(each, (ast.Name, ast.Attribute))}


def strings_in(node):
    return {each.value for each in ast.walk(node) if isinstance(each, ast.Constant) and isinstance(each.value, str)}


def above(node):
    """Each node that holds this one, nearest first, with its child on the way."""
    while hasattr(node, "parent"):
        yield node.parent, node
        node = node.parent


def nearest(node, kinds):
    return next((parent for parent, _ in above(node) if isinstance(parent, kinds)), None)


def is_stored(node):
    return isinstance(getattr(node, "ctx", None), ast.Store)


def bound_by(node):
    """The name that a node defines, assigns or imports."""
    if isinstance(node, DEFINITIONS):
        return node.name
    if isinstance(node, ast.alias):
        return node.asname or node.name.split(".")[0]
    return node.id if isinstance(node, ast.Name) and is_stored(node) else None


def modules_of(node):
    """The modules that an absolute import names."""
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    return [node.module] if isinstance(node, ast.ImportFrom) and node.level == 0 else []


class Source:
    def __init__(self, path):
        self.path = path

    @cached_property
    def bytes(self):
        with open(self.path, "rb") as file:
            return file.read()

    @cached_property
    def text(self):
        return self.bytes.decode("utf-8-sig", "replace")

    @cached_property
    def lines(self):
        return re.split(r"\r\n?|\n", self.text)

    @cached_property
    def nodes(self):
        """Each knows its `parent` and `source`. A file that does not parse has none."""
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                nodes = [ast.parse(self.bytes)]
        except (SyntaxError, ValueError, RecursionError):
            return []
        for node in nodes:
            node.source = self
            for child in ast.iter_child_nodes(node):
                child.parent = node
                nodes.append(child)
        return nodes

    @lru_cache(maxsize=None)
    def all(self, kinds):
        return [node for node in self.nodes if isinstance(node, kinds)]

    def mentions(self, word):
        return word in self.text and re.search(rf"{re.escape(word)}\b", self.text) is not None

    def place(self, line, column):
        """The checker counts characters from 1, and the syntax tree bytes from 0."""
        return line, len(self.lines[line - 1][: column - 1].encode())

    def around(self, line, column, kinds):
        """The nodes of these kinds that hold a place, innermost first."""
        place = self.place(line, column)
        return [
            node
            for node in reversed(self.all(kinds))
            if (node.lineno, node.col_offset) <= place < (node.end_lineno, node.end_col_offset)
        ]

    @lru_cache(maxsize=None)
    def globals_named(self, name):
        """The nodes that give the module this name, on whatever condition."""
        declared = [node for node in self.all(ast.Global) if name in node.names]
        return declared + [node for node in self.nodes if bound_by(node) == name and not nearest(node, DEFINITIONS)]

    @cached_property
    def imported(self):
        return {module for node in self.nodes for module in modules_of(node)}

    @cached_property
    def has_star_import(self):
        return any(alias.name == "*" for alias in self.all(ast.alias))

    @cached_property
    def makes_globals(self):
        """Whether it may define names that its text does not show."""

        def makes(node):
            if isinstance(node, ast.Subscript):
                return last_name(node.value) == "modules" and "__name__" in names_in(node)
            name = getattr(node.func, "id", None)
            is_own_scope = name in ("locals", "vars") and not node.args and not nearest(node, DEFINITIONS)
            return name in ("globals", "exec") or is_own_scope

        return any(makes(node) for node in self.all((ast.Call, ast.Subscript)))
