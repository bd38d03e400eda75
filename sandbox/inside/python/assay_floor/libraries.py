"""Looks at installed libraries themselves, since their stubs and sources do not show all that they have."""

import ast
import builtins
import inspect
import re
import sys
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec
from os.path import realpath
from pathlib import Path

from .source import Source, bound_by, modules_of

DYNAMIC = re.compile(r"\bsetattr\(self\b|\.__dict__(\[.*\] *= |\.update| = )|\bvars\(self\)")


@lru_cache(maxsize=None)
def is_installed(top):
    """Whether the name is a library's. The project's own code is never run."""
    spec = top.isidentifier() and top != "__main__" and find_spec(top)
    if not spec:
        return False
    places = [
        Path(realpath(place)) for place in spec.submodule_search_locations or [spec.origin] if "/" in (place or "")
    ]
    return all(Path.cwd() not in place.parents or "site-packages" in place.parts for place in places)


def is_standard(top):
    return is_installed(top) and "site-packages" not in str(getattr(load(top), "__file__", None) or "")


@lru_cache(maxsize=None)
def load(name):
    """The module, or the error that importing it raised."""
    try:
        return import_module(name)
    except BaseException as error:
        return error


def lacks_module(name):
    error = load(name)
    return isinstance(error, ModuleNotFoundError) and f"{name}.".startswith(f"{error.name}.")


def lacks_member(name, member):
    module = load(name)
    # `sys` has members that only some ways of starting Python give it.
    if isinstance(module, BaseException) or (name == "sys" and re.match(r"_|ps\d|last_|frozen|tracebacklimit", member)):
        return False
    try:
        getattr(module, member)
    except AttributeError:
        return lacks_module(f"{name}.{member}")
    except Exception:
        pass
    return False


def value_of(node):
    """What a dotted name stands for, if it starts at a built-in or at one import of a library. Otherwise None."""
    if isinstance(node, ast.Attribute):
        owner = value_of(node.value)
        return None if owner is None else getattr(owner, node.attr, None)
    if not isinstance(node, ast.Name):
        return None
    name = node.id
    bindings = [each for each in node.source.nodes if name in (bound_by(each), getattr(each, "arg", None))]
    if not bindings:
        return getattr(builtins, name, None)
    alias, *others = bindings
    if others or not isinstance(alias, ast.alias):
        return None
    is_module = isinstance(alias.parent, ast.Import)
    modules = [alias.name if alias.asname else name] if is_module else modules_of(alias.parent)
    if not modules or not is_installed(modules[0].split(".")[0]):
        return None
    return load(modules[0]) if is_module else getattr(load(modules[0]), alias.name, None)


def descendants(kind):
    found = {id(kind): kind}
    waiting = [kind]
    for parent in waiting:
        for child in type.__subclasses__(parent):
            if id(child) not in found:
                found[id(child)] = child
                waiting.append(child)
    return waiting


def libraries_of(source):
    return [load(module) for module in source.imported if is_installed(module.split(".")[0])]


def offers(sources, attribute):
    """Whether a built-in class has it, or a class of a library that these files import."""
    modules = [module for source in sources for module in libraries_of(source) if inspect.ismodule(module)]
    tops = {"builtins", *(module.__name__.split(".")[0].lstrip("_") for module in modules)}
    kinds = [kind for kind in descendants(object) if str(kind.__module__).split(".")[0].lstrip("_") in tops]
    kinds += [each for module in modules for each in vars(module).values() if isinstance(each, type)]
    texts = map(text_of, {kind.__module__ for kind in kinds})
    is_a_field = any(re.search(rf"\bself\.{attribute}\b *[=:,]", text) for text in texts)
    return is_a_field or any(attribute in {*vars(kind), *vars(kind).get("__dataclass_fields__", ())} for kind in kinds)


def classes_named(source, name):
    libraries_of(source)
    return [
        kind for kind in descendants(object) if kind.__name__ == name and not str(kind.__module__).startswith("assay_")
    ]


def lacks_attribute(source, class_name, attribute):
    """Whether no library class of this name has it, nor any kind of that class. False where none can be found."""
    named = classes_named(source, class_name)
    # A value of a built-in type is taken to be just that, or every enum and named tuple would vouch for it.
    kinds = [each for kind in named for each in ([kind] if is_plain(kind) else descendants(kind))]
    if not named or any(inspect.isabstract(kind) or kind.__module__ == "typing" for kind in named):
        return False
    ancestors = {id(each): each for kind in kinds for each in kind.__mro__}.values()
    return not any(may_have(kind, attribute) for kind in ancestors)


def is_plain(kind):
    return kind in (str, bytes, int, float, bool, list, dict, set, frozenset, tuple)


def may_have(kind, attribute):
    if attribute in vars(kind) or "__getattr__" in vars(kind):
        return True
    text = text_of(kind.__module__)
    return bool(re.search(rf"\.{attribute}\b *[=:,]", text) or DYNAMIC.search(text))


@lru_cache(maxsize=None)
def text_of(module):
    path = getattr(sys.modules.get(module), "__file__", None) or ""
    return Source(path).text if path.endswith(".py") else ""
